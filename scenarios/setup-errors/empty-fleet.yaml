name: A fleet with no ships
about: It must not start as a game that is already won.
fixture:
  board: {rows: 6, cols: 6}
  ships: []
tags: [hunt, setup]
setup_error: empty-fleet

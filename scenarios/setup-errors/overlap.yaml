name: Ships that cross
about: No cell belongs to two ships.
fixture:
  board: {rows: 6, cols: 6}
  ships:
    - {id: S1, length: 3, at: [1, 1], orientation: horizontal}
    - {id: S2, length: 3, at: [0, 2], orientation: vertical}
tags: [hunt, setup]
setup_error: overlap

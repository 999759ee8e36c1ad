name: A cell that is not a whole number
about: A fraction is not rounded in a fixture either.
fixture:
  board: {rows: 6, cols: 6}
  ships:
    - {id: S1, length: 2, cells: [[0, 0], [0, 1.5]]}
tags: [hunt, setup]
setup_error: bad-coordinate

name: A board that is too large
about: A board has 1 to 26 rows and columns.
fixture:
  board: {rows: 27, cols: 6}
  ships:
    - {id: S1, length: 2, cells: [[0, 0], [0, 1]]}
tags: [hunt, setup]
setup_error: bad-board

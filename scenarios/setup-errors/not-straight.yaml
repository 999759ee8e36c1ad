name: A bent ship
about: A ship lies in one row or one column.
fixture:
  board: {rows: 6, cols: 6}
  ships:
    - {id: S1, length: 3, cells: [[1, 1], [1, 2], [2, 2]]}
tags: [hunt, setup]
setup_error: not-straight

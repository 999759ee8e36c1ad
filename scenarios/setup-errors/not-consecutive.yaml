name: A ship with a gap
about: Its cells are in one row, but not next to each other.
fixture:
  board: {rows: 6, cols: 6}
  ships:
    - {id: S1, length: 3, cells: [[1, 1], [1, 2], [1, 4]]}
tags: [hunt, setup]
setup_error: not-consecutive

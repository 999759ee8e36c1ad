name: A length that is not the number of cells
about: Such a ship could never sink.
fixture:
  board: {rows: 6, cols: 6}
  ships:
    - {id: S1, length: 3, cells: [[1, 1], [1, 2]]}
tags: [hunt, setup]
setup_error: length-mismatch

name: A ship that lists a cell twice
about: Three entries, but two cells.
fixture:
  board: {rows: 6, cols: 6}
  ships:
    - {id: S1, length: 3, cells: [[1, 1], [1, 2], [1, 2]]}
tags: [hunt, setup]
setup_error: duplicate-cell

name: Two ships with one id
about: A hit must name one ship.
fixture:
  board: {rows: 6, cols: 6}
  ships:
    - {id: S1, length: 2, cells: [[0, 0], [0, 1]]}
    - {id: S1, length: 2, cells: [[2, 0], [2, 1]]}
tags: [hunt, setup]
setup_error: duplicate-id

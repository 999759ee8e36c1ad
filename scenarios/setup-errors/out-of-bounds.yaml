name: A ship that runs off the board
about: It starts on the board, and its last cell is past the edge.
fixture:
  board: {rows: 6, cols: 6}
  ships:
    - {id: S1, length: 3, at: [1, 4], orientation: horizontal}
tags: [hunt, setup]
setup_error: out-of-bounds

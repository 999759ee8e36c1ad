name: A fault in player 2's placed fleet
about: Each fleet is checked on its own board.
fixture:
  rules: duel
  board: {rows: 3, cols: 3}
  fleets:
    p1: [{id: tug, length: 2, cells: [[0, 0], [0, 1]]}]
    p2: [{id: tug, length: 2, cells: [[0, 0], [0, 1]]}, {id: buoy, length: 1, cells: [[0, 1]]}]
tags: [duel, setup]
setup_error: overlap

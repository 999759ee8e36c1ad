name: Ships that touch under scored
about: They may meet at a corner, but not along a side.
fixture:
  rules: scored
  board: {rows: 5, cols: 5}
  ships:
    - {id: cruiser, length: 2, cells: [A1, A2]}
    - {id: patrol, length: 1, cells: [B2]}
tags: [scored, setup]
setup_error: touching

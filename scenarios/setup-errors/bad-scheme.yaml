name: A scheme with a three-cell ship
about: B2, B3 and B4 share sides, so they are one ship.
fixture:
  rules: scored
  board: {rows: 5, cols: 5}
  scheme: [A1, C1, B2, B3, B4, D2, E2, E4, E5]
tags: [scored, setup]
setup_error: bad-scheme

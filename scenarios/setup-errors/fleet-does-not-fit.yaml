name: A fleet that cannot be placed
about: A carrier is longer than either side of this board.
fixture:
  rules: duel
  board: {rows: 3, cols: 4}
  ships:
    - {id: carrier, length: 5}
tags: [duel, setup]
setup_error: fleet-does-not-fit

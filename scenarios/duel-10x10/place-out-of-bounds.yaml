name: A ship may not leave the board
about: One cell too far is refused, across or down.
fixture: duel-10x10
tags: [duel, placement, refusals, edges]
steps:
  # Player 1 tries it.
  - place: {ship: carrier, at: [0, 6], orientation: horizontal}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}
  - place: {ship: carrier, at: [6, 0], orientation: vertical}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - place: {ship: carrier, at: [0, 6], orientation: horizontal}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}
  - place: {ship: carrier, at: [6, 0], orientation: vertical}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}

name: A ship may not leave the board
about: One cell too far is refused, across or down.
fixture: rounds-10x10
tags: [rounds, placement, refusals, edges]
steps:
  # Player 1 tries it.
  - place: {ship: carrier, at: A7, orientation: horizontal}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}
  - place: {ship: carrier, at: G1, orientation: vertical}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - place: {ship: carrier, at: A7, orientation: horizontal}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}
  - place: {ship: carrier, at: G1, orientation: vertical}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}

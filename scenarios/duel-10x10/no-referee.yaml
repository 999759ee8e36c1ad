name: A duel cannot be ended early
about: Only a sunk fleet ends it.
fixture: duel-10x10
tags: [duel, refusals]
steps:
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  # Player 2 spreads out.
  - place: {ship: carrier, at: [5, 9], orientation: vertical}
  - place: {ship: battleship, at: [0, 6], orientation: horizontal}
  - place: {ship: cruiser, at: [7, 0], orientation: vertical}
  - place: {ship: submarine, at: [9, 3], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 4], orientation: horizontal}
  - ready:
    expect: {result: ready, phase: playing, turn: 1}
  - end:
    expect: {result: refused, reason: not-in-rules, phase: playing, unchanged: true}

name: Reset in mid-game
about: Reset goes back to player 1's setup, whoever's turn it was.
fixture: duel-10x10
tags: [duel, reset]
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
  - attack: [4, 4]
    expect: {result: hit, turn: 2}
  - reset:
    expect: {result: reset, phase: setup-p1, turn: 1, winner: none, p1: {shots: 0, remaining: 0}, p2: {shots: 0, remaining: 0}}
  - attack: [4, 4]
    expect: {result: refused, reason: wrong-phase}

name: Out of turn
about: A shot by the wrong player is refused before its coordinate is read.
fixture: duel-10x10
tags: [duel, turns, refusals]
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
  - attack: [0, 0]
    by: 2
    expect: {result: refused, reason: wrong-turn, turn: 1, unchanged: true}
  - attack: nonsense
    by: 2
    expect: {result: refused, reason: wrong-turn}
  - attack: [6, 2]
    by: 1
    expect: {result: miss, turn: 2}
  - attack: [6, 3]
    by: 1
    expect: {result: refused, reason: wrong-turn, turn: 2, unchanged: true}

name: Out of turn
about: A shot by the wrong player is refused before its coordinate is read.
fixture: rounds-10x10
tags: [rounds, turns, refusals]
steps:
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  # Player 2 spreads out.
  - place: {ship: carrier, at: F10, orientation: vertical}
  - place: {ship: battleship, at: A7, orientation: horizontal}
  - place: {ship: cruiser, at: H1, orientation: vertical}
  - place: {ship: submarine, at: J4, orientation: horizontal}
  - place: {ship: destroyer, at: E5, orientation: horizontal}
  - ready:
    expect: {result: ready, phase: playing, turn: 1}
  - attack: A1
    by: 2
    expect: {result: refused, reason: wrong-turn, turn: 1, unchanged: true}
  - attack: nonsense
    by: 2
    expect: {result: refused, reason: wrong-turn}
  - attack: G3
    by: 1
    expect: {result: miss, turn: 2}
  - attack: G4
    by: 1
    expect: {result: refused, reason: wrong-turn, turn: 2, unchanged: true}

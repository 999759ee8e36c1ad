name: Repeat on a sunk ship
about: A shot at a wreck spends the turn, and nothing else.
fixture: rounds-10x10
tags: [rounds, repeat]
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
  - attack: E5
  - attack: G3
  - attack: E6
    expect: {result: sunk, ship: destroyer, sunk: 1}
  - attack: G4
  - attack: E6
    expect: {result: repeat, previous: sunk, shots: 2, sunk: 1, points: 1, turn: 2, unchanged: false}

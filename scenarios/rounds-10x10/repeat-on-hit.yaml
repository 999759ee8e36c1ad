name: Repeat on a hit
about: A second shot at a hit cell spends the turn, and nothing else.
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
    expect: {result: hit, ship: destroyer, turn: 2}
  - attack: G3
    expect: {result: miss, turn: 1}
  - attack: E5
    expect: {result: repeat, previous: hit, shots: 1, hits: 1, sunk: 0, turn: 2, unchanged: false}

name: Invalid input
about: After bad input the same player goes on.
fixture: rounds-10x10
tags: [rounds, invalid]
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
  - attack: ""
    expect: {result: invalid, reason: empty, turn: 1, unchanged: true}
  - attack: 3B
    expect: {result: invalid, reason: malformed, turn: 1, unchanged: true}
  - attack: AA1
    expect: {result: invalid, reason: malformed, turn: 1, unchanged: true}
  - attack: 1,2
    expect: {result: invalid, reason: malformed, turn: 1, unchanged: true}
  - attack: A1.5
    expect: {result: invalid, reason: malformed, turn: 1, unchanged: true}
  - attack: A0
    note: left
    expect: {result: invalid, reason: out-of-range, turn: 1, unchanged: true}
  - attack: A11
    note: right
    expect: {result: invalid, reason: out-of-range, turn: 1, unchanged: true}
  - attack: K1
    note: below
    expect: {result: invalid, reason: out-of-range, turn: 1, unchanged: true}
  - attack: G3
    expect: {result: miss, turn: 2}
  - attack: 3B
    expect: {result: invalid, reason: malformed, turn: 2, unchanged: true}

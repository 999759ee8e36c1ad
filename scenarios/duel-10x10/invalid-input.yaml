name: Invalid input
about: After bad input the same player goes on.
fixture: duel-10x10
tags: [duel, invalid]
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
  - attack: ["", 1]
    expect: {result: invalid, reason: empty, turn: 1, unchanged: true}
  - attack: B2
    expect: {result: invalid, reason: malformed, turn: 1, unchanged: true}
  - attack: [1, x]
    expect: {result: invalid, reason: not-a-number, turn: 1, unchanged: true}
  - attack: [1.5, 1]
    expect: {result: invalid, reason: fractional, turn: 1, unchanged: true}
  - attack: [0, 10]
    expect: {result: invalid, reason: out-of-range, turn: 1, unchanged: true}
  - attack: [-1, 0]
    expect: {result: invalid, reason: out-of-range, turn: 1, unchanged: true}
  - attack: [6, 2]
    expect: {result: miss, turn: 2}
  - attack: B2
    expect: {result: invalid, reason: malformed, turn: 2, unchanged: true}

name: Repeat on a sunk ship
about: A shot at a wreck costs nothing, and the same player goes on.
fixture: duel-10x10
tags: [duel, repeat]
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
  - attack: [6, 2]
  - attack: [4, 5]
    expect: {result: sunk, ship: destroyer, sunk: 1}
  - attack: [6, 3]
  - attack: [4, 5]
    expect: {result: repeat, previous: sunk, shots: 2, sunk: 1, turn: 1, unchanged: true}

name: Repeat on a miss
about: A second shot at the same water costs nothing, and the same player goes on.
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
  - attack: [6, 2]
    expect: {result: miss, turn: 2}
  - attack: [6, 2]
    note: the other board, so not a repeat
    expect: {result: miss, p2: {shots: 1}, turn: 1}
  - attack: [6, 3]
    expect: {result: miss, turn: 2}
  - attack: [6, 2]
    expect: {result: repeat, previous: miss, p2: {shots: 1}, turn: 2, unchanged: true}

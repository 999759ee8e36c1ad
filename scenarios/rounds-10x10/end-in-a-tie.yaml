name: A tie
about: Equal points are a tie, whoever has more hits.
fixture: rounds-10x10
tags: [rounds, scoring]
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
  - attack: E1
  - attack: E6
    expect: {result: sunk, p1: {points: 1}}
  - attack: E2
    expect: {result: sunk, p2: {points: 1}}
  - attack: A7
    expect: {result: hit, p1: {hits: 3, points: 1}}
  - end:
    expect: {result: ended, phase: finished, winner: tie, events: [game-ended, game-finished]}

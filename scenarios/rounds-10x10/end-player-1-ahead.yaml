name: Ended with player 1 ahead
about: A sinking is a point, and a hit is none.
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
    expect: {result: hit, p1: {points: 0}}
  - attack: A1
  - attack: E6
    expect: {result: sunk, p1: {points: 1}, p2: {points: 0}}
  - end:
    expect: {result: ended, phase: finished, winner: 1}

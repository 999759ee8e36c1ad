name: Ended with player 2 ahead
about: One sinking beats three scattered hits.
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
  - attack: A7
  - attack: E1
  - attack: F10
  - attack: E2
    expect: {result: sunk, p2: {hits: 2, points: 1}}
  - attack: H1
    expect: {result: hit, p1: {hits: 3, points: 0}}
  - end:
    expect: {result: ended, phase: finished, winner: 2}

name: Terminal guard
about: Once the game is over every attack is ignored, and nothing can be placed or ended.
fixture: rounds-10x10
tags: [rounds, terminal]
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
  - end:
    expect: {result: ended, phase: finished}
  - attack: F6
    expect: {result: ignored, unchanged: true}
  - attack: F6
    by: 2
    note: not refused
    expect: {result: ignored, unchanged: true}
  - attack: nonsense
    note: not invalid
    expect: {result: ignored, unchanged: true}
  - place: {ship: carrier, at: A1, orientation: vertical}
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - end:
    expect: {result: refused, reason: wrong-phase, phase: finished, unchanged: true}

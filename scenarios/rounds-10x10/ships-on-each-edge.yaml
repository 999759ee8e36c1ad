name: A ship ending on each edge
about: The last row and column are as good as any other.
fixture: rounds-10x10
tags: [rounds, placement, edges]
steps:
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  - place: {ship: carrier, at: A5, orientation: vertical}
    note: top
    expect: {result: placed}
  - place: {ship: battleship, at: G3, orientation: vertical}
    note: bottom
    expect: {result: placed}
  - place: {ship: cruiser, at: F1, orientation: horizontal}
    note: left
    expect: {result: placed}
  - place: {ship: submarine, at: C8, orientation: horizontal}
    note: right
    expect: {result: placed}
  - place: {ship: destroyer, at: J9, orientation: horizontal}
    note: the far corner
    expect: {result: placed}
  - ready:
    expect: {result: ready, phase: playing}
  - attack: A5
    expect: {result: hit, ship: carrier}
  - attack: G3
  - attack: J3
    expect: {result: hit, ship: battleship}
  - attack: G4
  - attack: F1
    expect: {result: hit, ship: cruiser}
  - attack: G5
  - attack: C10
    expect: {result: hit, ship: submarine}
  - attack: G6
  - attack: J10
    expect: {result: hit, ship: destroyer, hits: 5}

name: A ship ending on each edge
about: The last row and column are as good as any other.
fixture: duel-10x10
tags: [duel, placement, edges]
steps:
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  - place: {ship: carrier, at: [0, 4], orientation: vertical}
    note: top
    expect: {result: placed}
  - place: {ship: battleship, at: [6, 2], orientation: vertical}
    note: bottom
    expect: {result: placed}
  - place: {ship: cruiser, at: [5, 0], orientation: horizontal}
    note: left
    expect: {result: placed}
  - place: {ship: submarine, at: [2, 7], orientation: horizontal}
    note: right
    expect: {result: placed}
  - place: {ship: destroyer, at: [9, 8], orientation: horizontal}
    note: the far corner
    expect: {result: placed}
  - ready:
    expect: {result: ready, phase: playing}
  - attack: [0, 4]
    expect: {result: hit, ship: carrier}
  - attack: [6, 2]
  - attack: [9, 2]
    expect: {result: hit, ship: battleship}
  - attack: [6, 3]
  - attack: [5, 0]
    expect: {result: hit, ship: cruiser}
  - attack: [6, 4]
  - attack: [2, 9]
    expect: {result: hit, ship: submarine}
  - attack: [6, 5]
  - attack: [9, 9]
    expect: {result: hit, ship: destroyer, hits: 5}

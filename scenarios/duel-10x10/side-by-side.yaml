name: Ships side by side
about: Ships may touch, and sinking one leaves the hit on its neighbour as it was.
fixture: duel-10x10
tags: [duel, placement, sinking]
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
  - attack: [3, 0]
    expect: {result: hit, ship: submarine}
  - attack: [6, 3]
  - attack: [4, 0]
    expect: {result: hit, ship: destroyer}
  - attack: [6, 4]
  - attack: [4, 1]
    expect: {result: sunk, ship: destroyer, p2: {sunk: 1, cells: {"3,0": hit, "3,1": unknown, "4,0": sunk}}}

name: Ships side by side
about: Ships may touch, and sinking one leaves the hit on its neighbour as it was.
fixture: rounds-10x10
tags: [rounds, placement, sinking]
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
  - attack: G3
  - attack: D1
    expect: {result: hit, ship: submarine}
  - attack: G4
  - attack: E1
    expect: {result: hit, ship: destroyer}
  - attack: G5
  - attack: E2
    expect: {result: sunk, ship: destroyer, p2: {sunk: 1, cells: {D1: hit, D2: unknown, E1: sunk}}}

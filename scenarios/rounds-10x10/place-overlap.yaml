name: Ships may not overlap
about: A crossing is refused, though neither end is on the other ship.
fixture: rounds-10x10
tags: [rounds, placement, refusals]
steps:
  # Player 1 tries it.
  - place: {ship: carrier, at: H3, orientation: horizontal}
    expect: {result: placed}
  - place: {ship: cruiser, at: G5, orientation: vertical}
    expect: {result: refused, reason: overlap, unchanged: true}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - place: {ship: carrier, at: H3, orientation: horizontal}
    expect: {result: placed}
  - place: {ship: cruiser, at: G5, orientation: vertical}
    expect: {result: refused, reason: overlap, unchanged: true}

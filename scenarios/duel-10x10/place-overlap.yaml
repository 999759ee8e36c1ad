name: Ships may not overlap
about: A crossing is refused, though neither end is on the other ship.
fixture: duel-10x10
tags: [duel, placement, refusals]
steps:
  # Player 1 tries it.
  - place: {ship: carrier, at: [7, 2], orientation: horizontal}
    expect: {result: placed}
  - place: {ship: cruiser, at: [6, 4], orientation: vertical}
    expect: {result: refused, reason: overlap, unchanged: true}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - place: {ship: carrier, at: [7, 2], orientation: horizontal}
    expect: {result: placed}
  - place: {ship: cruiser, at: [6, 4], orientation: vertical}
    expect: {result: refused, reason: overlap, unchanged: true}

name: Ready needs the whole fleet
about: With ships left to place, the setup goes on.
fixture: duel-10x10
tags: [duel, placement, refusals]
steps:
  # Player 1 tries it.
  - ready:
    expect: {result: refused, reason: fleet-incomplete, unchanged: true}
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - ready:
    expect: {result: refused, reason: fleet-incomplete, unchanged: true}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - ready:
    expect: {result: refused, reason: fleet-incomplete, unchanged: true}
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - ready:
    expect: {result: refused, reason: fleet-incomplete, unchanged: true}

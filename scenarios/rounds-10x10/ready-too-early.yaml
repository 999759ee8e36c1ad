name: Ready needs the whole fleet
about: With ships left to place, the setup goes on.
fixture: rounds-10x10
tags: [rounds, placement, refusals]
steps:
  # Player 1 tries it.
  - ready:
    expect: {result: refused, reason: fleet-incomplete, unchanged: true}
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - ready:
    expect: {result: refused, reason: fleet-incomplete, unchanged: true}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - ready:
    expect: {result: refused, reason: fleet-incomplete, unchanged: true}
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - ready:
    expect: {result: refused, reason: fleet-incomplete, unchanged: true}

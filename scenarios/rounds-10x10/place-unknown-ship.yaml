name: Only the fleet's ships can be placed
about: The ship is judged before its coordinate.
fixture: rounds-10x10
tags: [rounds, placement, refusals]
steps:
  # Player 1 tries it.
  - place: {ship: tug, at: A1, orientation: horizontal}
    expect: {result: refused, reason: unknown-ship, unchanged: true}
  - place: {ship: tug, at: nonsense, orientation: horizontal}
    expect: {result: refused, reason: unknown-ship}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - place: {ship: tug, at: A1, orientation: horizontal}
    expect: {result: refused, reason: unknown-ship, unchanged: true}
  - place: {ship: tug, at: nonsense, orientation: horizontal}
    expect: {result: refused, reason: unknown-ship}

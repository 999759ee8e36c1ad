name: Only the fleet's ships can be placed
about: The ship is judged before its coordinate.
fixture: duel-10x10
tags: [duel, placement, refusals]
steps:
  # Player 1 tries it.
  - place: {ship: tug, at: [0, 0], orientation: horizontal}
    expect: {result: refused, reason: unknown-ship, unchanged: true}
  - place: {ship: tug, at: nonsense, orientation: horizontal}
    expect: {result: refused, reason: unknown-ship}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - place: {ship: tug, at: [0, 0], orientation: horizontal}
    expect: {result: refused, reason: unknown-ship, unchanged: true}
  - place: {ship: tug, at: nonsense, orientation: horizontal}
    expect: {result: refused, reason: unknown-ship}

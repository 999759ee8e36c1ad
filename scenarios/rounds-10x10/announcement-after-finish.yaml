name: The last shot is still announced
about: The game's end neither drops its announcement nor lets an ignored attack replace it.
fixture: rounds-10x10
tags: [rounds, announcement]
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
  - attack: E5
  - end:
    expect: {result: ended, phase: finished}
  - attack: nonsense
    expect: {result: ignored}
  - tick:
    expect: {result: announced, feedback: hit}
  - tick:
    expect: {result: idle, feedback: hit, phase: finished}

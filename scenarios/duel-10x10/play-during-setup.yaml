name: No play during setup
about: Neither an attack nor the referee's call comes before both fleets are ready.
fixture: duel-10x10
tags: [duel, refusals]
steps:
  # Player 1 tries it.
  - attack: [0, 0]
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - attack: nonsense
    note: the phase is judged first
    expect: {result: refused, reason: wrong-phase}
  - end:
    expect: {result: refused, reason: not-in-rules, unchanged: true}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - attack: [0, 0]
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - attack: nonsense
    note: the phase is judged first
    expect: {result: refused, reason: wrong-phase}
  - end:
    expect: {result: refused, reason: not-in-rules, unchanged: true}

name: No play during setup
about: Neither an attack nor the referee's call comes before both fleets are ready.
fixture: rounds-10x10
tags: [rounds, refusals]
steps:
  # Player 1 tries it.
  - attack: A1
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - attack: nonsense
    note: the phase is judged first
    expect: {result: refused, reason: wrong-phase}
  - end:
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - attack: A1
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - attack: nonsense
    note: the phase is judged first
    expect: {result: refused, reason: wrong-phase}
  - end:
    expect: {result: refused, reason: wrong-phase, unchanged: true}

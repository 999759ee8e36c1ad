name: A placement with a bad coordinate
about: It is invalid, as an attack would be, but leaves nothing to announce.
fixture: duel-10x10
tags: [duel, placement, invalid]
steps:
  # Player 1 tries it.
  - place: {ship: carrier, at: ["", 1], orientation: horizontal}
    expect: {result: invalid, reason: empty, unchanged: true}
  - place: {ship: carrier, at: B2, orientation: horizontal}
    expect: {result: invalid, reason: malformed, unchanged: true}
  - place: {ship: carrier, at: [1, x], orientation: horizontal}
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - place: {ship: carrier, at: [1.5, 1], orientation: horizontal}
    expect: {result: invalid, reason: fractional, unchanged: true}
  - place: {ship: carrier, at: [0, 10], orientation: horizontal}
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - tick:
    expect: {result: idle}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - place: {ship: carrier, at: ["", 1], orientation: horizontal}
    expect: {result: invalid, reason: empty, unchanged: true}
  - place: {ship: carrier, at: B2, orientation: horizontal}
    expect: {result: invalid, reason: malformed, unchanged: true}
  - place: {ship: carrier, at: [1, x], orientation: horizontal}
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - place: {ship: carrier, at: [1.5, 1], orientation: horizontal}
    expect: {result: invalid, reason: fractional, unchanged: true}
  - place: {ship: carrier, at: [0, 10], orientation: horizontal}
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - tick:
    expect: {result: idle}

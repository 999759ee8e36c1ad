name: A placement with a bad coordinate
about: It is invalid, as an attack would be, but leaves nothing to announce.
fixture: rounds-10x10
tags: [rounds, placement, invalid]
steps:
  # Player 1 tries it.
  - place: {ship: carrier, at: "", orientation: horizontal}
    expect: {result: invalid, reason: empty, unchanged: true}
  - place: {ship: carrier, at: 3B, orientation: horizontal}
    expect: {result: invalid, reason: malformed, unchanged: true}
  - place: {ship: carrier, at: K1, orientation: horizontal}
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - tick:
    expect: {result: idle}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  # Player 2 tries the same.
  - place: {ship: carrier, at: "", orientation: horizontal}
    expect: {result: invalid, reason: empty, unchanged: true}
  - place: {ship: carrier, at: 3B, orientation: horizontal}
    expect: {result: invalid, reason: malformed, unchanged: true}
  - place: {ship: carrier, at: K1, orientation: horizontal}
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - tick:
    expect: {result: idle}

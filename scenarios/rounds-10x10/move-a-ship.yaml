name: Placing a ship again moves it
about: A move frees the old cells, and a refused move leaves the ship where it was.
fixture: rounds-10x10
tags: [rounds, placement]
steps:
  - place: {ship: carrier, at: A1, orientation: horizontal}
    expect: {result: placed, ship: carrier}
  - place: {ship: carrier, at: A2, orientation: horizontal}
    note: over its own old cells
    expect: {result: placed, unchanged: false, p2: {remaining: 1}}
  - place: {ship: destroyer, at: A1, orientation: vertical}
    note: into the cell it left
    expect: {result: placed, ship: destroyer, p2: {remaining: 2}}
  - place: {ship: carrier, at: A10, orientation: horizontal}
    expect: {result: refused, reason: out-of-bounds, unchanged: true}
  - place: {ship: cruiser, at: A6, orientation: vertical}
    note: the carrier is still there
    expect: {result: refused, reason: overlap}

name: Playing by touch
about: Each tap is one attack, on the cell under the finger.
fixture: fleet-6x6
tags: [page]
viewport: 360
steps:
  - attack: [3, 4]
    via: touch
    expect: {result: hit, ship: S2, shots: 1, cells: {"3,4": hit}}
  - attack: [4, 4]
    via: touch
    expect: {result: sunk, ship: S2, shots: 2, sunk: 1}
  - attack: [5, 5]
    via: touch
    expect: {result: miss, shots: 3, cells: {"5,5": miss}}
  - reset:
    via: touch
    expect: {result: reset, shots: 0}

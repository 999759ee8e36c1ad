name: A ship on each edge
about: Ships lie along the top, left, bottom and right, and end where they should.
fixture: fleet-10x10
tags: [hunt, basics, edges]
steps:
  - attack: [0, 9]
    note: top
    expect: {result: hit, ship: carrier}
  - attack: [0, 4]
    expect: {result: miss}
  - attack: [5, 0]
    note: left
    expect: {result: hit, ship: battleship}
  - attack: [6, 0]
    expect: {result: miss}
  - attack: [9, 3]
    note: bottom
    expect: {result: hit, ship: cruiser}
  - attack: [9, 4]
    expect: {result: miss}
  - attack: [4, 9]
    note: right
    expect: {result: hit, ship: submarine}
  - attack: [3, 9]
    expect: {result: miss, shots: 8, hits: 4, sunk: 0}

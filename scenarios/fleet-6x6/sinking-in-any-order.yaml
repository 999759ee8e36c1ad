name: Sinking in any order
about: A ship sinks on its last unhit cell, wherever that lies and whatever came between.
fixture: fleet-6x6
tags: [hunt, basics, sinking]
steps:
  - attack: [1, 3]
    expect: {result: hit, ship: S1}
  - attack: [4, 4]
    expect: {result: hit, ship: S2, sunk: 0}
  - attack: [1, 1]
    note: both ends, but not the middle
    expect: {result: hit, ship: S1, sunk: 0}
  - attack: [3, 4]
    note: the second ship goes first
    expect: {result: sunk, ship: S2, sunk: 1, remaining: 1, phase: playing}
  - attack: [1, 2]
    expect: {result: sunk, ship: S1, sunk: 2, remaining: 0, phase: finished}

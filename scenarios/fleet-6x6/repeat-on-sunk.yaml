name: Repeat on a sunk ship
about: A ship sinks once. Shots at its wreck change nothing.
fixture: fleet-6x6
tags: [hunt, repeat]
steps:
  - attack: [3, 4]
    expect: {result: hit, ship: S2}
  - attack: [4, 4]
    expect: {result: sunk, ship: S2, shots: 2, hits: 2, sunk: 1}
  - attack: [4, 4]
    note: the cell that sank it
    expect: {result: repeat, previous: sunk, sunk: 1, unchanged: true}
  - attack: [3, 4]
    expect: {result: repeat, previous: sunk, shots: 2, hits: 2, sunk: 1, phase: playing, unchanged: true}

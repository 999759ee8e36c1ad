name: Repeat on a sunk ship
about: A ship sinks once. Shots at its wreck change nothing.
fixture: patrol-5x5
tags: [scored, repeat]
steps:
  - attack: D2
    expect: {result: hit, ship: cruiser-2}
  - attack: E2
    expect: {result: sunk, ship: cruiser-2, shots: 2, hits: 2, sunk: 1}
  - attack: E2
    note: the cell that sank it
    expect: {result: repeat, previous: sunk, sunk: 1, unchanged: true}
  - attack: D2
    expect: {result: repeat, previous: sunk, shots: 2, hits: 2, sunk: 1, phase: playing, unchanged: true}

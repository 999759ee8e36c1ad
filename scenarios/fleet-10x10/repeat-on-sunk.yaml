name: Repeat on a sunk ship
about: A ship sinks once. Shots at its wreck change nothing.
fixture: fleet-10x10
tags: [hunt, repeat]
steps:
  - attack: [6, 4]
    expect: {result: hit, ship: destroyer}
  - attack: [6, 5]
    expect: {result: sunk, ship: destroyer, shots: 2, hits: 2, sunk: 1}
  - attack: [6, 5]
    note: the cell that sank it
    expect: {result: repeat, previous: sunk, sunk: 1, unchanged: true}
  - attack: [6, 4]
    expect: {result: repeat, previous: sunk, shots: 2, hits: 2, sunk: 1, phase: playing, unchanged: true}

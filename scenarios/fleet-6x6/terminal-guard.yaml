name: Terminal guard
about: Once the game is over every attack is ignored, valid or not.
fixture: fleet-6x6
tags: [hunt, terminal]
steps:
  - attack: [1, 1]
  - attack: [1, 2]
  - attack: [1, 3]
  - attack: [3, 4]
  - attack: [4, 4]
    expect: {result: sunk, ship: S2, phase: finished}
  - attack: [5, 5]
    note: a cell not yet shot
    expect: {result: ignored, shots: 5, unchanged: true}
  - attack: [1, 1]
    note: not a repeat
    expect: {result: ignored, unchanged: true}
  - attack: nonsense
    note: not invalid
    expect: {result: ignored, unchanged: true, phase: finished}

name: Terminal guard
about: Once the game is over every attack is ignored, valid or not.
fixture: fleet-10x10
tags: [hunt, terminal]
steps:
  - attack: [0, 5]
  - attack: [0, 6]
  - attack: [0, 7]
  - attack: [0, 8]
  - attack: [0, 9]
  - attack: [2, 0]
  - attack: [3, 0]
  - attack: [4, 0]
  - attack: [5, 0]
  - attack: [9, 1]
  - attack: [9, 2]
  - attack: [9, 3]
  - attack: [4, 9]
  - attack: [5, 9]
  - attack: [6, 9]
  - attack: [6, 4]
  - attack: [6, 5]
    expect: {result: sunk, ship: destroyer, phase: finished}
  - attack: [9, 9]
    note: a cell not yet shot
    expect: {result: ignored, shots: 17, unchanged: true}
  - attack: [0, 5]
    note: not a repeat
    expect: {result: ignored, unchanged: true}
  - attack: nonsense
    note: not invalid
    expect: {result: ignored, unchanged: true, phase: finished}

name: Terminal guard
about: Once the game is over every attack is ignored, valid or not.
fixture: patrol-5x5
tags: [scored, terminal]
steps:
  - attack: A2
  - attack: A3
  - attack: A4
  - attack: B1
  - attack: B4
  - attack: B5
    expect: {result: miss, shots_left: 0, phase: finished}
  - attack: A1
    note: a cell not yet shot
    expect: {result: ignored, shots: 6, unchanged: true}
  - attack: A2
    note: not a repeat
    expect: {result: ignored, unchanged: true}
  - attack: nonsense
    note: not invalid
    expect: {result: ignored, unchanged: true, phase: finished}

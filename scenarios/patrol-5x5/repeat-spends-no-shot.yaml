name: A repeat spends no shot
about: With one shot left, a repeat does not end the game.
fixture: patrol-5x5
tags: [scored, repeat, scoring]
steps:
  - attack: A2
  - attack: A3
  - attack: A4
  - attack: B1
  - attack: B2
    expect: {result: hit, points: 1, shots_left: 1}
  - attack: B2
    expect: {result: repeat, points: 1, shots_left: 1, phase: playing}
  - attack: B3
    expect: {result: sunk, points: 4, shots_left: 0, phase: finished}

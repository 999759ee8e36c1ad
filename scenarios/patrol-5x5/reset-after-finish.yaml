name: Reset after the game is over
about: Reset is the one way out of a finished game.
fixture: patrol-5x5
tags: [scored, reset]
steps:
  - attack: A2
  - attack: A3
  - attack: A4
  - attack: B1
  - attack: B4
  - attack: B5
    expect: {result: miss, shots_left: 0, phase: finished}
  - reset:
    expect: {result: reset, phase: playing, winner: none, shots: 0, hits: 0, sunk: 0, remaining: 6, points: 0, shots_left: 6}
  - attack: B2
    expect: {result: hit, ship: cruiser-1, shots: 1, hits: 1, phase: playing}

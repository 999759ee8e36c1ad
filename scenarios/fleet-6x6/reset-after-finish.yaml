name: Reset after the game is over
about: Reset is the one way out of a finished game.
fixture: fleet-6x6
tags: [hunt, reset]
steps:
  - attack: [1, 1]
  - attack: [1, 2]
  - attack: [1, 3]
  - attack: [3, 4]
  - attack: [4, 4]
    expect: {result: sunk, ship: S2, phase: finished}
  - reset:
    expect: {result: reset, phase: playing, winner: none, shots: 0, hits: 0, sunk: 0, remaining: 2}
  - attack: [1, 1]
    expect: {result: hit, ship: S1, shots: 1, hits: 1, phase: playing}

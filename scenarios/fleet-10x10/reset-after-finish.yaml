name: Reset after the game is over
about: Reset is the one way out of a finished game.
fixture: fleet-10x10
tags: [hunt, reset]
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
  - reset:
    expect: {result: reset, phase: playing, winner: none, shots: 0, hits: 0, sunk: 0, remaining: 5}
  - attack: [0, 5]
    expect: {result: hit, ship: carrier, shots: 1, hits: 1, phase: playing}

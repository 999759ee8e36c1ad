name: Reset in mid-game
about: Reset clears every shot and keeps the fleet.
fixture: fleet-6x6
tags: [hunt, reset]
steps:
  - attack: [1, 1]
    expect: {result: hit}
  - attack: [0, 0]
    expect: {result: miss, shots: 2}
  - reset:
    expect: {result: reset, shots: 0, hits: 0, sunk: 0, remaining: 2, cells: {"1,1": unknown, "0,0": unknown}}
  - attack: [1, 1]
    note: a new shot, not a repeat
    expect: {result: hit, ship: S1, shots: 1, hits: 1}

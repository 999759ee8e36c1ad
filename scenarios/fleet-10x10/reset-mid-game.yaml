name: Reset in mid-game
about: Reset clears every shot and keeps the fleet.
fixture: fleet-10x10
tags: [hunt, reset]
steps:
  - attack: [0, 5]
    expect: {result: hit}
  - attack: [0, 0]
    expect: {result: miss, shots: 2}
  - reset:
    expect: {result: reset, shots: 0, hits: 0, sunk: 0, remaining: 5, cells: {"0,5": unknown, "0,0": unknown}}
  - attack: [0, 5]
    note: a new shot, not a repeat
    expect: {result: hit, ship: carrier, shots: 1, hits: 1}

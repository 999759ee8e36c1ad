name: Reset in mid-game
about: Reset clears every shot and keeps the fleet.
fixture: patrol-5x5
tags: [scored, reset]
steps:
  - attack: B2
    expect: {result: hit}
  - attack: C3
    expect: {result: miss, shots: 2}
  - reset:
    expect: {result: reset, shots: 0, hits: 0, sunk: 0, remaining: 6, points: 0, shots_left: 6, cells: {B2: unknown, C3: unknown}}
  - attack: B2
    note: a new shot, not a repeat
    expect: {result: hit, ship: cruiser-1, shots: 1, hits: 1}

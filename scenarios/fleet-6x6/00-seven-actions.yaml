name: Seven actions, six shots
about: A whole hunt in which one attack repeats a hit, so seven attacks count as six shots.
fixture: fleet-6x6
tags: [hunt, basics, repeat]
steps:
  - attack: [1, 1]
    expect: {result: hit, ship: S1, shots: 1, hits: 1, sunk: 0}
  - attack: [1, 1]
    note: the same cell again
    expect: {result: repeat, previous: hit, shots: 1, hits: 1, unchanged: true}
  - attack: [0, 0]
    expect: {result: miss, shots: 2, hits: 1, sunk: 0}
  - attack: [1, 2]
    expect: {result: hit, ship: S1, shots: 3, hits: 2, sunk: 0, remaining: 2}
  - attack: [1, 3]
    expect: {result: sunk, ship: S1, shots: 4, hits: 3, sunk: 1, remaining: 1, phase: playing}
  - attack: [3, 4]
    expect: {result: hit, ship: S2, shots: 5, hits: 4, sunk: 1, remaining: 1}
  - attack: [4, 4]
    expect:
      result: sunk
      ship: S2
      shots: 6
      hits: 5
      sunk: 2
      remaining: 0
      phase: finished
      winner: 1
      events: [ship-hit, ship-sunk, game-finished]
      board: |
        M . . . . .
        . S S S . .
        . . . . . .
        . . . . S .
        . . . . S .
        . . . . . .

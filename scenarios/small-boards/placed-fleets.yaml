name: Two placed fleets
about: The game starts in play, and reset keeps the ships where the fixture put them.
fixture:
  rules: duel
  board: {rows: 2, cols: 3}
  fleets:
    p1: [{id: tug, length: 2, cells: [[0, 0], [0, 1]]}]
    p2: [{id: tug, length: 2, cells: [[1, 0], [1, 1]]}]
tags: [duel, turns, reset]
steps:
  - expect: {phase: playing, turn: 1, p1: {remaining: 1}, p2: {remaining: 1}}
  - attack: [1, 0]
    expect: {result: hit, turn: 2}
  - reset:
    expect: {phase: playing, turn: 1, shots: 0, remaining: 1}
  - attack: [1, 0]
    expect: {result: hit}
  - attack: [0, 0]
    expect: {result: hit}
  - attack: [1, 1]
    expect: {result: sunk, winner: 1}

name: A scored game ends when no ship is left
about: Shots may be left over, and there is no winner.
fixture:
  rules: scored
  board: {rows: 2, cols: 3}
  ships:
    - {id: cruiser, length: 2, cells: [A1, A2]}
    - {id: patrol, length: 1, cells: [B3]}
tags: [scored, scoring]
steps:
  - attack: A1
    expect: {result: hit}
  - attack: A2
    expect: {result: sunk, points: 4, remaining: 1, phase: playing}
  - attack: B3
    expect: {result: hit, points: 5, remaining: 0, shots_left: 3, phase: finished, winner: none}

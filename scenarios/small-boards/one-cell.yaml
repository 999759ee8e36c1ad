name: The smallest game
about: On a 1×1 board the first shot hits, sinks and wins.
fixture:
  board: {rows: 1, cols: 1}
  ships:
    - {id: buoy, length: 1, cells: [[0, 0]]}
tags: [hunt, edges]
steps:
  - attack: [0, 1]
    expect: {result: invalid, reason: out-of-range}
  - attack: [0, 0]
    expect: {result: sunk, ship: buoy, phase: finished, winner: 1}

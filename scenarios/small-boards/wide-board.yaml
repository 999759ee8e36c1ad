name: A board that is wider than it is tall
about: Rows and columns have their own bounds, and a ship's cells may be listed in any order.
fixture:
  board: {rows: 2, cols: 5}
  ships:
    - {id: S1, length: 3, cells: [[1, 4], [1, 2], [1, 3]]}
tags: [hunt, edges]
steps:
  - attack: [2, 0]
    expect: {result: invalid, reason: out-of-range}
  - attack: [1, 4]
    expect: {result: hit}
  - attack: [1, 2]
    expect: {result: hit}
  - attack: [1, 3]
    expect: {result: sunk, phase: finished}

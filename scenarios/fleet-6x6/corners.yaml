name: Every corner is on the board
about: The first and last rows and columns take shots like any other.
fixture: fleet-6x6
tags: [hunt, basics, edges]
steps:
  - attack: [0, 0]
    expect: {result: miss, shots: 1}
  - attack: [0, 5]
    expect: {result: miss, shots: 2}
  - attack: [5, 0]
    expect: {result: miss, shots: 3}
  - attack: [5, 5]
    expect: {result: miss, shots: 4, hits: 0, cells: {"0,0": miss, "0,5": miss, "5,0": miss, "5,5": miss}}

name: A hit and a miss
about: "The row comes first: (0,6) is the carrier, and (6,0) is water."
fixture: fleet-10x10
tags: [hunt, basics]
steps:
  - attack: [0, 6]
    expect: {result: hit, ship: carrier, shots: 1, hits: 1, sunk: 0, cells: {"0,6": hit, "6,0": unknown}}
  - attack: [6, 0]
    expect: {result: miss, shots: 2, hits: 1, phase: playing, cells: {"6,0": miss}}

name: A partial hit reveals nothing else
about: A hit shows its own cell, and a sinking shows its own ship.
fixture: fleet-6x6
tags: [hunt, basics, sinking]
steps:
  - attack: [1, 2]
    expect:
      result: hit
      board: |
        . . . . . .
        . . H . . .
        . . . . . .
        . . . . . .
        . . . . . .
        . . . . . .
  - attack: [3, 4]
    expect: {result: hit, cells: {"3,4": hit, "4,4": unknown}}
  - attack: [4, 4]
    expect:
      result: sunk
      ships: {S1: {hits: 1, sunk: false}, S2: {hits: 2, sunk: true}}
      board: |
        . . . . . .
        . . H . . .
        . . . . . .
        . . . . S .
        . . . . S .
        . . . . . .

name: A whole game
about: Each ship sinks on its last cell, and only the fifth sinking ends the game.
fixture: fleet-10x10
tags: [hunt, basics, sinking]
steps:
  - attack: [5, 5]
    expect: {result: miss, shots: 1}
  - attack: [0, 5]
    expect: {result: hit, ship: carrier}
  - attack: [0, 6]
    expect: {result: hit, ship: carrier}
  - attack: [0, 7]
    expect: {result: hit, ship: carrier}
  - attack: [0, 8]
    expect: {result: hit, ship: carrier}
  - attack: [0, 9]
    expect: {result: sunk, ship: carrier, shots: 6, hits: 5, sunk: 1, remaining: 4, phase: playing}
  - attack: [2, 0]
    expect: {result: hit, ship: battleship}
  - attack: [3, 0]
    expect: {result: hit, ship: battleship}
  - attack: [4, 0]
    expect: {result: hit, ship: battleship}
  - attack: [5, 0]
    expect: {result: sunk, ship: battleship, shots: 10, hits: 9, sunk: 2, remaining: 3, phase: playing}
  - attack: [9, 1]
    expect: {result: hit, ship: cruiser}
  - attack: [9, 2]
    expect: {result: hit, ship: cruiser}
  - attack: [9, 3]
    expect: {result: sunk, ship: cruiser, shots: 13, hits: 12, sunk: 3, remaining: 2, phase: playing}
  - attack: [4, 9]
    expect: {result: hit, ship: submarine}
  - attack: [5, 9]
    expect: {result: hit, ship: submarine}
  - attack: [6, 9]
    expect: {result: sunk, ship: submarine, shots: 16, hits: 15, sunk: 4, remaining: 1, phase: playing}
  - attack: [6, 4]
    expect: {result: hit, ship: destroyer}
  - attack: [6, 5]
    expect: {result: sunk, ship: destroyer, shots: 18, hits: 17, sunk: 5, remaining: 0, phase: finished}
  - expect: {winner: 1, cells: {"6,4": sunk, "6,5": sunk, "5,5": miss}}

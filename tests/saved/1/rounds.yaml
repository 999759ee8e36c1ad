name: rounds
about: Recorded from a trace.
recorded: true
fixture:
  name: rounds-10x10
  rules: rounds
  notation: a1
  board: {rows: 10, cols: 10}
  ships:
    - {id: carrier, length: 5}
    - {id: battleship, length: 4}
    - {id: cruiser, length: 3}
    - {id: submarine, length: 3}
    - {id: destroyer, length: 2}
steps:
  - attack: B3
    expect: {result: refused, reason: wrong-phase, turn: 1}
  - place: {ship: carrier, at: A1, orientation: horizontal}
    expect: {result: placed, ship: carrier}
  - place: {ship: tug, at: A1, orientation: horizontal}
    expect: {result: refused, reason: unknown-ship, turn: 1}
  - place: {ship: cruiser, at: Z0, orientation: vertical}
    expect: {result: invalid, reason: out-of-range, turn: 1}
  - place: {ship: battleship, at: C9, orientation: vertical}
    expect: {result: placed, ship: battleship}
  - place: {ship: cruiser, at: E4, orientation: horizontal}
    expect: {result: placed, ship: cruiser}
  - place: {ship: submarine, at: G3, orientation: vertical}
    expect: {result: placed, ship: submarine}
  - place: {ship: destroyer, at: A7, orientation: vertical}
    expect: {result: placed, ship: destroyer}
  - ready:
    expect: {result: ready, phase: setup-p2, turn: 2}
  - place: {ship: carrier, at: G2, orientation: horizontal}
    expect: {result: placed, ship: carrier}
  - place: {ship: battleship, at: J3, orientation: horizontal}
    expect: {result: placed, ship: battleship}
  - place: {ship: cruiser, at: C9, orientation: vertical}
    expect: {result: placed, ship: cruiser}
  - place: {ship: submarine, at: F2, orientation: horizontal}
    expect: {result: placed, ship: submarine}
  - place: {ship: destroyer, at: I8, orientation: horizontal}
    expect: {result: placed, ship: destroyer}
  - ready:
    expect: {result: ready, phase: playing, turn: 1}
  - attack: A1
    expect: {result: miss, shots: 1, hits: 0, sunk: 0, remaining: 5, points: 0, turn: 2}
  - attack: A1
    expect: {result: hit, ship: carrier, p2: {shots: 1, hits: 1, sunk: 0, remaining: 5, points: 0}, turn: 1}
  - attack: A1
    expect: {result: repeat, previous: miss, shots: 1, hits: 0, sunk: 0, remaining: 5, points: 0, turn: 2}
  - attack: nonsense
    expect: {result: invalid, reason: malformed, turn: 2}
  - attack: A2
    expect: {result: hit, ship: carrier, p2: {shots: 2, hits: 2, sunk: 0, remaining: 5, points: 0}, turn: 1}
  - attack: B2
    expect: {result: miss, shots: 2, hits: 0, sunk: 0, remaining: 5, points: 0, turn: 2}
  - end:
    expect: {result: ended, phase: finished, winner: tie, turn: 2}
  - attack: C3
    expect: {result: ignored, turn: 2}
  - reset:
    expect: {result: reset, shots: 0, hits: 0, sunk: 0, remaining: 0, points: 0, phase: setup-p1, turn: 1}
  - expect:
      phase: setup-p1
      board: |
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
      p2:
        board: |
          . . . . . . . . . .
          . . . . . . . . . .
          . . . . . . . . . .
          . . . . . . . . . .
          . . . . . . . . . .
          . . . . . . . . . .
          . . . . . . . . . .
          . . . . . . . . . .
          . . . . . . . . . .
          . . . . . . . . . .

name: Turn order
about: Player 1 sets up and shoots first, and a miss, a hit and a sinking each pass the turn.
fixture: duel-10x10
tags: [duel, basics, turns]
steps:
  - expect: {phase: setup-p1, turn: 1}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready:
    expect: {result: ready, phase: setup-p2, turn: 2}
  - place: {ship: carrier, at: [5, 9], orientation: vertical}
  - place: {ship: battleship, at: [0, 6], orientation: horizontal}
  - place: {ship: cruiser, at: [7, 0], orientation: vertical}
  - place: {ship: submarine, at: [9, 3], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 4], orientation: horizontal}
  - ready:
    expect: {result: ready, phase: playing, turn: 1}
  - attack: [4, 4]
    by: 1
    expect: {result: hit, turn: 2, p1: {shots: 1, hits: 1}, p2: {shots: 0, hits: 0}}
  - attack: [4, 4]
    by: 2
    expect: {result: miss, turn: 1, p1: {shots: 1, hits: 1}, p2: {shots: 1, hits: 0}}
  - attack: [4, 5]
    by: 1
    expect: {result: sunk, turn: 2, events: [ship-hit, ship-sunk, turn-passed]}

name: Turn order
about: Player 1 sets up and shoots first, and a miss, a hit and a sinking each pass the turn.
fixture: rounds-10x10
tags: [rounds, basics, turns]
steps:
  - expect: {phase: setup-p1, turn: 1}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready:
    expect: {result: ready, phase: setup-p2, turn: 2}
  - place: {ship: carrier, at: F10, orientation: vertical}
  - place: {ship: battleship, at: A7, orientation: horizontal}
  - place: {ship: cruiser, at: H1, orientation: vertical}
  - place: {ship: submarine, at: J4, orientation: horizontal}
  - place: {ship: destroyer, at: E5, orientation: horizontal}
  - ready:
    expect: {result: ready, phase: playing, turn: 1}
  - attack: E5
    by: 1
    expect: {result: hit, turn: 2, p1: {shots: 1, hits: 1}, p2: {shots: 0, hits: 0}}
  - attack: E5
    by: 2
    expect: {result: miss, turn: 1, p1: {shots: 1, hits: 1}, p2: {shots: 1, hits: 0}}
  - attack: E6
    by: 1
    expect: {result: sunk, turn: 2, events: [ship-hit, ship-sunk, turn-passed]}

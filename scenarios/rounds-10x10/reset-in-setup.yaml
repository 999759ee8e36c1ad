name: Reset during setup
about: Reset takes every ship off both boards.
fixture: rounds-10x10
tags: [rounds, reset, placement]
steps:
  - place: {ship: carrier, at: A1, orientation: horizontal}
    expect: {result: placed, p2: {remaining: 1}}
  - reset:
    expect: {result: reset, phase: setup-p1, turn: 1, winner: none, p1: {shots: 0, remaining: 0}, p2: {shots: 0, remaining: 0}}
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  - place: {ship: carrier, at: A1, orientation: horizontal}
    expect: {result: placed, phase: setup-p2, p1: {remaining: 1}}
  - reset:
    expect: {result: reset, phase: setup-p1, turn: 1, winner: none, p1: {shots: 0, remaining: 0}, p2: {shots: 0, remaining: 0}}
  - ready:
    expect: {result: refused, reason: fleet-incomplete}

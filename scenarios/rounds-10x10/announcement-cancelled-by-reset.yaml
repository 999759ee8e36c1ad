name: An announcement is cancelled by reset
about: An old result must not land in the new game.
fixture: rounds-10x10
tags: [rounds, announcement, reset]
steps:
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: A1, orientation: horizontal}
  - place: {ship: battleship, at: B1, orientation: horizontal}
  - place: {ship: cruiser, at: C1, orientation: horizontal}
  - place: {ship: submarine, at: D1, orientation: horizontal}
  - place: {ship: destroyer, at: E1, orientation: horizontal}
  - ready
  # Player 2 spreads out.
  - place: {ship: carrier, at: F10, orientation: vertical}
  - place: {ship: battleship, at: A7, orientation: horizontal}
  - place: {ship: cruiser, at: H1, orientation: vertical}
  - place: {ship: submarine, at: J4, orientation: horizontal}
  - place: {ship: destroyer, at: E5, orientation: horizontal}
  - ready:
    expect: {result: ready, phase: playing, turn: 1}
  - tick:
    expect: {result: idle, feedback: none}
  - attack: E5
    expect: {result: hit}
  - tick:
    expect: {result: announced, feedback: hit}
  - attack: E1
    note: pending when the reset comes
    expect: {feedback: hit}
  - reset:
    expect: {result: reset, feedback: none, events: [announcement-cancelled, game-reset]}
  - tick:
    expect: {result: idle, feedback: none}

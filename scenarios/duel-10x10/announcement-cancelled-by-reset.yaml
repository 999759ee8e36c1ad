name: An announcement is cancelled by reset
about: An old result must not land in the new game.
fixture: duel-10x10
tags: [duel, announcement, reset]
steps:
  # Player 1 fills the top left corner.
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
  - place: {ship: battleship, at: [1, 0], orientation: horizontal}
  - place: {ship: cruiser, at: [2, 0], orientation: horizontal}
  - place: {ship: submarine, at: [3, 0], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 0], orientation: horizontal}
  - ready
  # Player 2 spreads out.
  - place: {ship: carrier, at: [5, 9], orientation: vertical}
  - place: {ship: battleship, at: [0, 6], orientation: horizontal}
  - place: {ship: cruiser, at: [7, 0], orientation: vertical}
  - place: {ship: submarine, at: [9, 3], orientation: horizontal}
  - place: {ship: destroyer, at: [4, 4], orientation: horizontal}
  - ready:
    expect: {result: ready, phase: playing, turn: 1}
  - tick:
    expect: {result: idle, feedback: none}
  - attack: [4, 4]
    expect: {result: hit}
  - tick:
    expect: {result: announced, feedback: hit}
  - attack: [4, 0]
    note: pending when the reset comes
    expect: {feedback: hit}
  - reset:
    expect: {result: reset, feedback: none, events: [announcement-cancelled, game-reset]}
  - tick:
    expect: {result: idle, feedback: none}

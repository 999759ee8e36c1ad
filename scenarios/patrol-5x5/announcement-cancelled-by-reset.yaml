name: An announcement is cancelled by reset
about: An old result must not land in the new game.
fixture: patrol-5x5
tags: [scored, announcement, reset]
steps:
  - tick:
    expect: {result: idle, feedback: none}
  - attack: B2
    expect: {result: hit}
  - tick:
    expect: {result: announced, feedback: hit}
  - attack: B3
    note: pending when the reset comes
    expect: {feedback: hit}
  - reset:
    expect: {result: reset, feedback: none, events: [announcement-cancelled, game-reset]}
  - tick:
    expect: {result: idle, feedback: none}

name: An announcement is cancelled by reset
about: An old result must not land in the new game.
fixture: fleet-6x6
tags: [hunt, announcement, reset]
steps:
  - attack: [3, 4]
    expect: {result: hit, feedback: none}
  - tick:
    expect: {result: announced, feedback: hit}
  - attack: [4, 4]
    note: pending when the reset comes
    expect: {result: sunk, feedback: hit}
  - reset:
    expect: {result: reset, feedback: none, events: [announcement-cancelled, game-reset]}
  - tick:
    expect: {result: idle, feedback: none, unchanged: true}

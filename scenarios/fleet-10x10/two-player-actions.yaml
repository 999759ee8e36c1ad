name: Two-player actions are refused
about: There is no second player, no setup and no referee, before the end or after it.
fixture: fleet-10x10
tags: [hunt, refusals]
steps:
  - attack: [0, 0]
    by: 2
    expect: {result: refused, reason: wrong-turn, unchanged: true}
  - place: {ship: carrier, at: [0, 0], orientation: horizontal}
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - ready:
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - end:
    expect: {result: refused, reason: not-in-rules, unchanged: true}
  - attack: [0, 5]
  - attack: [0, 6]
  - attack: [0, 7]
  - attack: [0, 8]
  - attack: [0, 9]
  - attack: [2, 0]
  - attack: [3, 0]
  - attack: [4, 0]
  - attack: [5, 0]
  - attack: [9, 1]
  - attack: [9, 2]
  - attack: [9, 3]
  - attack: [4, 9]
  - attack: [5, 9]
  - attack: [6, 9]
  - attack: [6, 4]
  - attack: [6, 5]
    expect: {result: sunk, ship: destroyer, phase: finished}
  - ready:
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - end:
    expect: {result: refused, reason: not-in-rules, unchanged: true}

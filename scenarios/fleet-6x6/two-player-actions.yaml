name: Two-player actions are refused
about: There is no second player, no setup and no referee, before the end or after it.
fixture: fleet-6x6
tags: [hunt, refusals]
steps:
  - attack: [0, 0]
    by: 2
    expect: {result: refused, reason: wrong-turn, unchanged: true}
  - place: {ship: S1, at: [0, 0], orientation: horizontal}
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - ready:
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - end:
    expect: {result: refused, reason: not-in-rules, unchanged: true}
  - attack: [1, 1]
  - attack: [1, 2]
  - attack: [1, 3]
  - attack: [3, 4]
  - attack: [4, 4]
    expect: {result: sunk, ship: S2, phase: finished}
  - ready:
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - end:
    expect: {result: refused, reason: not-in-rules, unchanged: true}

name: Two-player actions are refused
about: There is no second player, no setup and no referee, before the end or after it.
fixture: patrol-5x5
tags: [scored, refusals]
steps:
  - attack: A1
    by: 2
    expect: {result: refused, reason: wrong-turn, unchanged: true}
  - place: {ship: patrol-1, at: A1, orientation: horizontal}
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - ready:
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - end:
    expect: {result: refused, reason: not-in-rules, unchanged: true}
  - attack: A2
  - attack: A3
  - attack: A4
  - attack: B1
  - attack: B4
  - attack: B5
    expect: {result: miss, shots_left: 0, phase: finished}
  - ready:
    expect: {result: refused, reason: wrong-phase, unchanged: true}
  - end:
    expect: {result: refused, reason: not-in-rules, unchanged: true}

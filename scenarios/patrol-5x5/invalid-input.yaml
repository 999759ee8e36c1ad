name: Invalid input
about: Bad input spends none of the six shots.
fixture: patrol-5x5
tags: [scored, invalid]
steps:
  - attack: ""
    expect: {result: invalid, reason: empty, shots_left: 6, unchanged: true}
  - attack: 3B
    expect: {result: invalid, reason: malformed, shots_left: 6, unchanged: true}
  - attack: AA1
    expect: {result: invalid, reason: malformed, shots_left: 6, unchanged: true}
  - attack: 1,2
    expect: {result: invalid, reason: malformed, shots_left: 6, unchanged: true}
  - attack: A1.5
    expect: {result: invalid, reason: malformed, shots_left: 6, unchanged: true}
  - attack: A0
    note: left
    expect: {result: invalid, reason: out-of-range, shots_left: 6, unchanged: true}
  - attack: A6
    note: right
    expect: {result: invalid, reason: out-of-range, shots_left: 6, unchanged: true}
  - attack: F1
    note: below
    expect: {result: invalid, reason: out-of-range, shots_left: 6, unchanged: true}
  - attack: A1
    note: good input is still taken
    expect: {result: hit, shots_left: 5}

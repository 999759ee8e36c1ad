name: The row is judged first
about: When both parts are bad, the reason is the row's.
fixture: fleet-6x6
tags: [hunt, invalid]
steps:
  - attack: [6, x]
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - attack: [x, 6]
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - attack: ["", 1.5]
    expect: {result: invalid, reason: empty, unchanged: true}
  - attack: [1, 2]
    note: good input is still taken
    expect: {result: hit, shots: 1}

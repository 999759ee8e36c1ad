name: "Invalid input: not a number"
about: Only plain decimal digits are a number.
fixture: fleet-10x10
tags: [hunt, invalid]
steps:
  - attack: [x, 1]
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - attack: [1, x]
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - attack: [NaN, 1]
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - attack: [1, "0x1"]
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - attack: ["1e0", 1]
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - attack: [1, "true"]
    expect: {result: invalid, reason: not-a-number, unchanged: true}
  - expect: {shots: 0, hits: 0}
  - attack: [9, 2]
    note: good input is still taken
    expect: {result: hit, shots: 1}

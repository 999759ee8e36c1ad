name: "Invalid input: fractional"
about: A fraction is not rounded to a cell.
fixture: fleet-10x10
tags: [hunt, invalid]
steps:
  - attack: [1.5, 1]
    expect: {result: invalid, reason: fractional, unchanged: true}
  - attack: [1, 1.5]
    expect: {result: invalid, reason: fractional, unchanged: true}
  - expect: {shots: 0, hits: 0}
  - attack: [9, 2]
    note: good input is still taken
    expect: {result: hit, shots: 1}

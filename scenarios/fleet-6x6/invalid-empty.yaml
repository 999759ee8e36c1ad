name: "Invalid input: empty"
about: A blank row or column is never read as 0.
fixture: fleet-6x6
tags: [hunt, invalid]
steps:
  - attack: ""
    expect: {result: invalid, reason: empty, unchanged: true}
  - attack: ["", 1]
    expect: {result: invalid, reason: empty, unchanged: true}
  - attack: [1, ""]
    expect: {result: invalid, reason: empty, unchanged: true}
  - attack: {row: 1}
    expect: {result: invalid, reason: empty, unchanged: true}
  - attack: {col: 1}
    expect: {result: invalid, reason: empty, unchanged: true}
  - expect: {shots: 0, hits: 0}
  - attack: [1, 2]
    note: good input is still taken
    expect: {result: hit, shots: 1}

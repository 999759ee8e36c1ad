name: "Invalid input: past each edge"
about: A shot off the board is neither a miss nor a shot at the far side.
fixture: fleet-6x6
tags: [hunt, invalid, edges]
steps:
  - attack: [-1, 0]
    note: above
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - attack: [0, -1]
    note: left
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - attack: [6, 0]
    note: below
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - attack: [0, 6]
    note: right
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - attack: [-5, 1]
    note: counted from the end, this would hit S1
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - attack: [0, "99999999999999999999"]
    note: too long for an integer
    expect: {result: invalid, reason: out-of-range, unchanged: true}
  - expect: {shots: 0, hits: 0}
  - attack: [1, 2]
    note: good input is still taken
    expect: {result: hit, shots: 1}

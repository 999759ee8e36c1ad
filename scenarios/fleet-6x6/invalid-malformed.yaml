name: "Invalid input: malformed"
about: A coordinate has two parts, and the other notation is not guessed at.
fixture: fleet-6x6
tags: [hunt, invalid]
steps:
  - attack: 3
    expect: {result: invalid, reason: malformed, unchanged: true}
  - attack: B2
    expect: {result: invalid, reason: malformed, unchanged: true}
  - attack: 1,2,3
    expect: {result: invalid, reason: malformed, unchanged: true}
  - expect: {shots: 0, hits: 0}
  - attack: [1, 2]
    note: good input is still taken
    expect: {result: hit, shots: 1}

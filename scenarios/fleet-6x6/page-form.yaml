name: The form and the cells are one attack
about: A cell shot one way is a repeat the other way, and the form explains bad input.
fixture: fleet-6x6
tags: [page]
steps:
  - attack: [1, 2]
    via: form
    expect: {result: hit, ship: S1, shots: 1, cells: {"1,2": hit}}
  - attack: [1, 2]
    via: click
    expect: {result: repeat, previous: hit, shots: 1}
  - attack: [2, 1]
    via: click
    expect: {result: miss, shots: 2}
  - attack: [2, 1]
    via: form
    expect: {result: repeat, previous: miss, shots: 2}
  - attack: [6, 0]
    via: form
    expect: {result: invalid, reason: out-of-range, unchanged: true}

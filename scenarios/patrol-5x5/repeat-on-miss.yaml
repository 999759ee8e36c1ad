name: Repeat on a miss
about: A second shot at the same water is not a second shot.
fixture: patrol-5x5
tags: [scored, repeat]
steps:
  - attack: C3
    expect: {result: miss, shots: 1, hits: 0}
  - attack: C3
    expect: {result: repeat, previous: miss, shots: 1, unchanged: true, cells: {C3: miss}}

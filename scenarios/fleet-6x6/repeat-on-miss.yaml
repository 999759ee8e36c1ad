name: Repeat on a miss
about: A second shot at the same water is not a second shot.
fixture: fleet-6x6
tags: [hunt, repeat]
steps:
  - attack: [0, 0]
    expect: {result: miss, shots: 1, hits: 0}
  - attack: [0, 0]
    expect: {result: repeat, previous: miss, shots: 1, unchanged: true, cells: {"0,0": miss}}

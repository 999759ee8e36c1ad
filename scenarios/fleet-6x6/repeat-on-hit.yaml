name: Repeat on a hit
about: More shots at a hit cell change nothing, however many there are.
fixture: fleet-6x6
tags: [hunt, repeat]
steps:
  - attack: [1, 1]
    expect: {result: hit, ship: S1, shots: 1, hits: 1}
  - attack: [1, 1]
    expect: {result: repeat, previous: hit, shots: 1, hits: 1, unchanged: true}
  - attack: [1, 1]
    expect: {result: repeat, previous: hit, sunk: 0, ships: {S1: {hits: 1, sunk: false}}, cells: {"1,1": hit}}

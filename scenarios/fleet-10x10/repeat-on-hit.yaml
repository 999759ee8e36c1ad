name: Repeat on a hit
about: More shots at a hit cell change nothing, however many there are.
fixture: fleet-10x10
tags: [hunt, repeat]
steps:
  - attack: [9, 2]
    expect: {result: hit, ship: cruiser, shots: 1, hits: 1}
  - attack: [9, 2]
    expect: {result: repeat, previous: hit, shots: 1, hits: 1, unchanged: true}
  - attack: [9, 2]
    expect: {result: repeat, previous: hit, sunk: 0, ships: {cruiser: {hits: 1, sunk: false}}, cells: {"9,2": hit}}

name: Repeat on a hit
about: More shots at a hit cell change nothing, however many there are.
fixture: patrol-5x5
tags: [scored, repeat]
steps:
  - attack: B2
    expect: {result: hit, ship: cruiser-1, shots: 1, hits: 1}
  - attack: B2
    expect: {result: repeat, previous: hit, shots: 1, hits: 1, unchanged: true}
  - attack: B2
    expect: {result: repeat, previous: hit, sunk: 0, ships: {cruiser-1: {hits: 1, sunk: false}}, cells: {B2: hit}}

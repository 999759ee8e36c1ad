name: A one-cell ship never sinks
about: A patrol is hit for 1 point, stays marked as a hit, and no longer remains.
fixture: patrol-5x5
tags: [scored, scoring, sinking]
steps:
  - attack: A5
    expect: {result: hit, ship: patrol-2, sunk: 0, remaining: 5, points: 1, ships: {patrol-2: {hits: 1, sunk: false}}, cells: {A5: hit}}
  - attack: A5
    expect: {result: repeat, previous: hit, points: 1}
  - attack: C1
    expect: {result: hit, ship: patrol-3, sunk: 0, remaining: 4, points: 2}

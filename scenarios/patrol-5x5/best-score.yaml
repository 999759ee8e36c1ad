name: The best score
about: Three cruisers in six shots are 12 points.
fixture: patrol-5x5
tags: [scored, scoring]
steps:
  - attack: B2
    expect: {result: hit, points: 1}
  - attack: B3
    expect: {result: sunk, ship: cruiser-1, points: 4}
  - attack: E2
    expect: {result: hit, points: 5}
  - attack: D2
    expect: {result: sunk, ship: cruiser-2, points: 8}
  - attack: E4
    expect: {result: hit, points: 9}
  - attack: E5
    expect: {result: sunk, ship: cruiser-3, points: 12, remaining: 3, phase: finished, winner: none}

name: Six guesses, six points
about: Four hits are 4 points, and the one sinking is 2 more.
fixture: patrol-5x5
tags: [scored, basics, scoring]
steps:
  - attack: A1
    expect: {result: hit, ship: patrol-1, points: 1, shots_left: 5}
  - attack: B2
    expect: {result: hit, ship: cruiser-1, points: 2, shots_left: 4}
  - attack: C3
    expect: {result: miss, points: 2, shots_left: 3}
  - attack: D4
    expect: {result: miss, points: 2, shots_left: 2}
  - attack: E5
    expect: {result: hit, ship: cruiser-3, points: 3, shots_left: 1, phase: playing}
  - attack: E4
    expect:
      result: sunk
      ship: cruiser-3
      hits: 4
      sunk: 1
      points: 6
      shots_left: 0
      phase: finished
      winner: none
      revealed: |
        ☀ ○ ○ ○ ●
        ○ ☀ ● ○ ○
        ● ○ ☼ ○ ○
        ○ ● ○ ☼ ○
        ○ ● ○ ☀ ☀

name: Counters agree with the board
about: Five marks are five shots, of which three are on ships.
fixture: fleet-6x6
tags: [hunt, basics, counters]
steps:
  - attack: [0, 3]
    expect: {result: miss}
  - attack: [3, 4]
    expect: {result: hit}
  - attack: [4, 3]
    note: a hit, if row and column were swapped
    expect: {result: miss}
  - attack: [4, 4]
    expect: {result: sunk}
  - attack: [1, 3]
    expect: {result: hit}
  - expect:
      shots: 5
      hits: 3
      sunk: 1
      remaining: 1
      board: |
        . . . M . .
        . . . H . .
        . . . . . .
        . . . . S .
        . . . M S .
        . . . . . .
      revealed: |
        ○ ○ ○ ☼ ○ ○
        ○ ● ● ☀ ○ ○
        ○ ○ ○ ○ ○ ○
        ○ ○ ○ ○ ☀ ○
        ○ ○ ○ ☼ ☀ ○
        ○ ○ ○ ○ ○ ○

name: The last shot is still announced
about: The game's end neither drops its announcement nor lets an ignored attack replace it.
fixture: fleet-10x10
tags: [hunt, announcement]
steps:
  - attack: [0, 5]
  - attack: [0, 6]
  - attack: [0, 7]
  - attack: [0, 8]
  - attack: [0, 9]
  - attack: [2, 0]
  - attack: [3, 0]
  - attack: [4, 0]
  - attack: [5, 0]
  - attack: [9, 1]
  - attack: [9, 2]
  - attack: [9, 3]
  - attack: [4, 9]
  - attack: [5, 9]
  - attack: [6, 9]
  - attack: [6, 4]
  - attack: [6, 5]
    expect: {result: sunk, ship: destroyer, phase: finished}
  - attack: nonsense
    expect: {result: ignored}
  - tick:
    expect: {result: announced, feedback: sunk}
  - tick:
    expect: {result: idle, feedback: sunk, phase: finished}

name: The last shot is still announced
about: The game's end neither drops its announcement nor lets an ignored attack replace it.
fixture: fleet-6x6
tags: [hunt, announcement]
steps:
  - attack: [1, 1]
  - attack: [1, 2]
  - attack: [1, 3]
  - attack: [3, 4]
  - attack: [4, 4]
    expect: {result: sunk, ship: S2, phase: finished}
  - attack: nonsense
    expect: {result: ignored}
  - tick:
    expect: {result: announced, feedback: sunk}
  - tick:
    expect: {result: idle, feedback: sunk, phase: finished}

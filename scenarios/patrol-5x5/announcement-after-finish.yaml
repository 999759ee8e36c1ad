name: The last shot is still announced
about: The game's end neither drops its announcement nor lets an ignored attack replace it.
fixture: patrol-5x5
tags: [scored, announcement]
steps:
  - attack: A2
  - attack: A3
  - attack: A4
  - attack: B1
  - attack: B4
  - attack: B5
    expect: {result: miss, shots_left: 0, phase: finished}
  - attack: nonsense
    expect: {result: ignored}
  - tick:
    expect: {result: announced, feedback: miss}
  - tick:
    expect: {result: idle, feedback: miss, phase: finished}

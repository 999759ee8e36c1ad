name: On a phone
about: Nothing overflows at 360 px, with the longest messages and a finished board.
fixture: fleet-6x6
tags: [page]
viewport: 360
steps:
  - expect: {overflow: false}
  - attack: [1, 6]
    expect: {result: invalid, overflow: false}
  - attack: [1, 1]
  - attack: [1, 2]
  - attack: [1, 3]
  - attack: [1, 3]
    expect: {result: repeat, overflow: false}
  - attack: [3, 4]
  - attack: [4, 4]
    expect: {result: sunk, phase: finished, overflow: false}
  - tick:
    expect: {feedback: sunk, overflow: false}

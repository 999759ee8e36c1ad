name: Focus after an attack
about: The attacked cell keeps the focus, whatever the result.
fixture: fleet-6x6
tags: [page]
steps:
  - attack: [0, 0]
    via: click
    expect: {result: miss, focus: [0, 0]}
  - attack: [3, 4]
    via: click
    expect: {result: hit, focus: [3, 4]}
  - attack: [4, 4]
    via: click
    expect: {result: sunk, focus: [4, 4]}
  - attack: [3, 4]
    via: click
    expect: {result: repeat, focus: [3, 4]}
  - tick:
    expect: {feedback: repeat, focus: [3, 4]}
  - attack: [1, 1]
  - attack: [1, 2]
  - attack: [1, 3]
    via: keyboard
    expect: {result: sunk, phase: finished, focus: [1, 3]}
  - attack: [2, 3]
    via: keyboard
    expect: {result: ignored, focus: [2, 3]}

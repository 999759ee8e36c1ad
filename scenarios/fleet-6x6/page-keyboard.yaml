name: Playing by keyboard
about: The keyboard reaches a cell, attacks it, repeats the attack, and resets.
fixture: fleet-6x6
tags: [page]
steps:
  - attack: [1, 1]
    via: keyboard
    expect: {result: hit, ship: S1, shots: 1, focus: [1, 1]}
  - attack: [1, 1]
    via: keyboard
    expect: {result: repeat, shots: 1, focus: [1, 1]}
  - attack: [5, 0]
    via: keyboard
    expect: {result: miss, shots: 2, focus: [5, 0]}
  - attack: [0, 5]
    via: keyboard
    expect: {result: miss, shots: 3, focus: [0, 5]}
  - reset:
    via: keyboard
    expect: {result: reset, shots: 0, focus: reset}

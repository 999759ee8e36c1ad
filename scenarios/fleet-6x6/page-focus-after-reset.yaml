name: Focus after Reset
about: Reset keeps the focus, and the keyboard can go on from there.
fixture: fleet-6x6
tags: [page]
steps:
  - attack: [1, 1]
  - reset:
    via: click
    expect: {result: reset, shots: 0, focus: reset}
  - attack: [1, 1]
    via: keyboard
    expect: {result: hit, shots: 1, focus: [1, 1]}

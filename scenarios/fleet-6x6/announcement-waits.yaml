name: An announcement waits for the tick
about: Only the latest result is announced, once.
fixture: fleet-6x6
tags: [hunt, announcement]
steps:
  - tick:
    expect: {result: idle, feedback: none}
  - attack: [0, 0]
    expect: {result: miss, feedback: none}
  - attack: [1, 1]
    note: replaces the pending miss
    expect: {result: hit, feedback: none}
  - tick:
    expect: {result: announced, feedback: hit, unchanged: true}
  - tick:
    expect: {result: idle, feedback: hit}
  - attack: [1, 1]
    expect: {result: repeat}
  - tick:
    expect: {result: announced, feedback: repeat}
  - attack: [6, 0]
    expect: {result: invalid}
  - tick:
    expect: {result: announced, feedback: invalid}

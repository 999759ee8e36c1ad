name: Every spelling names the same cell
about: Brackets, separators, a sign and a zero fraction make no difference.
fixture: fleet-6x6
tags: [hunt, spellings]
steps:
  - attack: [1, 2]
    expect: {result: hit, cells: {"1,2": hit, "2,1": unknown}}
  - attack: 1,2
    expect: {result: repeat}
  - attack: (1, 2)
    expect: {result: repeat}
  - attack: 1 2
    expect: {result: repeat}
  - attack: 1;2
    expect: {result: repeat}
  - attack: {row: 1, col: 2}
    expect: {result: repeat}
  - attack: ["1.0", "02"]
    expect: {result: repeat}
  - attack: ["+1", 2]
    expect: {result: repeat, shots: 1}

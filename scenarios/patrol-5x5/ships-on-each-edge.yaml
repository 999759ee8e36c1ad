name: A ship on each edge
about: Letters may be in either case, and a space may follow them.
fixture: patrol-5x5
tags: [scored, edges, spellings]
steps:
  - attack: a1
    note: top
    expect: {result: hit, ship: patrol-1}
  - attack: C 1
    note: left
    expect: {result: hit, ship: patrol-3}
  - attack: e 2
    note: bottom
    expect: {result: hit, ship: cruiser-2}
  - attack: A5
    note: right
    expect: {result: hit, ship: patrol-2, hits: 4}

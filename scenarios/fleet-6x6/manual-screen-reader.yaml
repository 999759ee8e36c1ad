name: Screen reader
fixture: fleet-6x6
tags: [manual]
manual: >-
  With a screen reader running, hit S1, repeat the hit, then sink it. Each result is spoken
  once, and each cell is read with its coordinate and its mark.

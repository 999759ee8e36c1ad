name: Real touch device
fixture: fleet-6x6
tags: [manual]
manual: >-
  On a phone, tap a cell in each corner and then Reset. Each tap lands on the cell under the
  finger, and the page neither zooms nor scrolls sideways.

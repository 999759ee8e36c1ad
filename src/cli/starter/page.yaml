# This file says what the course asks for, and what each rule is worth. Paths start from its folder.
name: Battleship in the browser

# The board, the ships and any house rules. Give a name from fixtures/, a path, or a mapping.
fixture: fleet-6x6

# With "hidden", the page places its own ships. With "fixed", they always lie as in the fixture.
fleet: hidden
games: 3                # This many games look for badly placed ships. More games find rarer faults.

# build: npm ci && npm run build    # This runs once, in a copy of each submission.

# This says what to click, and how to read the page. To see both at every step, run this in a
# submission's folder: fleetcheck verify --assignment ../../assignment.yaml --transcript
page:
  open: index.html
  start: ["#play"]      # These steps start a game. A step may also be {place_ships: "#own"}.
  cell: "#enemy [data-row='{row}'][data-col='{col}']"
  marks: {sunk: .sunk, hit: .hit, miss: .miss}      # The first that fits is the cell's mark.
  status: "#message"
  says: {repeat: already, won: You win, lost: You lose}     # These are regular expressions.
  until: The computer   # The text after these words is about the computer's own shot.
  reset: ["#again", {then: start}]

shows: [result, phase, board]

# Name your own solution here. It must get full points before anyone is graded.
model: adapter/example

# late: 10%   # This is taken off the score of work that the course's site marks as late.

# Each line earns all of its points, or none.
rubric:
  hit-and-miss: 3
  edges: 1
  sinking: 2
  repeat-miss: 1
  repeat-hit: 1
  repeat-sunk: 1
  game-end: 2
  after-the-end: 1
  reset: 1

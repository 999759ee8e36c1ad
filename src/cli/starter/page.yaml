# What the course asks for, and what each rule is worth. Paths start from this file's folder.
name: Battleship in the browser

# The board, the ships and any house rules: a name from fixtures/, a path, or a mapping.
fixture: fleet-6x6

# hidden: the page lays its own ships. fixed: it always has the fixture's.
fleet: hidden
games: 3                # clean games that look for a bad layout; more find a rarer one

# build: npm ci && npm run build    # run once, in a copy of each submission

# What to click, and how to read what comes back. To see both at every step, run this in a
# submission's folder: fleetcheck verify --assignment ../../assignment.yaml --transcript
page:
  open: index.html
  start: ["#play"]      # the steps that lead into play, such as {place_ships: "#own"}
  cell: "#enemy [data-row='{row}'][data-col='{col}']"
  marks: {sunk: .sunk, hit: .hit, miss: .miss}      # the first that the cell matches
  status: "#message"
  says: {repeat: already, won: You win, lost: You lose}     # regular expressions
  until: The computer   # what follows is about its own shot
  reset: ["#again", {then: start}]

shows: [result, phase, board]

# A solution that must score 1 before anyone is graded.
model: adapter/example

# late: 10%   # taken off the score of work that the course's site marks as late

# A line earns all of its points or none.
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

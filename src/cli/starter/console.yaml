# What the course asks for, and what each rule is worth. Paths start from this file's folder.
name: Battleship in the console

# The board, the ships and any house rules: a name from fixtures/, a path, or a mapping.
fixture: fleet-10x10

# given: the ships are typed in. fixed: the game always has the fixture's. hidden: it lays its own.
fleet: given

# build: javac *.java   # run once, in a copy of each submission

# What to type, and how to read what comes back. To see both at every step, run this in a
# submission's folder: fleetcheck verify --assignment ../../assignment.yaml --transcript
console:
  command: python3 battleship.py
  cell: "{row:A}{col:1}"          # the second row and third column is B3
  start: [Ada]                    # typed first
  place: "{first} {direction}"    # typed for each ship; a direction is H or V
  answer: {"Play again": n}       # a question, and the line to type for it
  says:                           # regular expressions; the first result that is found counts
    won: You won
    sunk: You sank
    hit: Hit!
    miss: Miss\.
    repeat: already
    invalid: not a cell
    refused: No room
  board: '^[A-J] (.+)$'           # one row's cells
  marks: {miss: o, hit: X}

shows: [result, phase, board]

# A solution that must score 1 before anyone is graded.
model: adapter/example

# late: 10%   # taken off the score of work that the course's site marks as late

# A line earns all of its points or none. `fleetcheck generate` writes out what each one plays.
rubric:
  hit-and-miss: 3
  edges: 1
  sinking: 2
  repeat-miss: 1
  repeat-hit: 1
  repeat-sunk: 1
  off-board: 1
  bad-input: 1
  game-end: 2
  after-the-end: 1
  legal-fleets: 2
  ship-off-board: 2
  ship-overlap: 2

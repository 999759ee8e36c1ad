# This file says what the course asks for, and what each rule is worth. Paths start from its folder.
name: Battleship in the console

# The board, the ships and any house rules. Give a name from fixtures/, a path, or a mapping.
fixture: fleet-10x10

# Who places the ships? With "given", fleetcheck types them in. With "fixed", they always lie as in
# the fixture. With "hidden", the game places its own ships.
fleet: given

# build: javac *.java   # This runs once, in a copy of each submission.

# This says what to type, and how to read the answers. To see both at every step, run this in a
# submission's folder: fleetcheck verify --assignment ../../assignment.yaml --transcript
console:
  command: python3 battleship.py
  cell: "{row:A}{col:1}"          # The cell in the second row and third column is B3.
  start: [Ada]                    # These lines are typed first.
  place: "{first} {direction}"    # This is typed for each ship. A direction is H or V.
  answer: {"Play again": n}       # If the game asks this question, it gets this reply.
  says:                           # These are regular expressions. The first that matches counts.
    won: You won
    sunk: You sank
    hit: Hit!
    miss: Miss\.
    repeat: already
    invalid: not a cell
    refused: No room
  board: '^[A-J] (.+)$'           # The group matches the cells in one row of the board.
  marks: {miss: o, hit: X}

shows: [result, phase, board]

# Name your own solution here. It must get full points before anyone is graded.
model: adapter/example

# late: 10%   # This is taken off the score of work that the course's site marks as late.

# Each line earns all of its points, or none. To see the tests for each, run `fleetcheck generate`.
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

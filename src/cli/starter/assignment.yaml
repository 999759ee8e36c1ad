# What the course asks for, and what each rule is worth. Paths start from this file's folder.
name: Battleship

# The board, the ships and any house rules: a name from fixtures/, a path, or a mapping such as
#   {board: {rows: 8, cols: 8}, house: {touching: never}, ships: [{id: cruiser, length: 3}]}
fixture: fleet-10x10

# given: the game takes any fleet. fixed: it always has the fixture's. hidden: it lays its own.
fleet: given

# Run in each submission's folder. {course} stands for this file's folder.
program: COMMAND

# The `expect` keys that a submission must show. Any others earn notes, and cost no points.
shows: [result, phase]

# alike: [[hit, sunk]]                                  # results that it need not tell apart
# repeat_says: {miss: miss, hit: hit, sunk: [hit, sunk]}  # if a repeat gets the old answer again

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
  new-game: 1
  legal-fleets: 1
  ship-off-board: 2
  ship-overlap: 2
  # reset: 1              # if the adapter has a reset
  # scenarios/our-own: 2  # a file or folder of your own scenarios

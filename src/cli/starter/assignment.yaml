# This file says what the course asks for, and what each rule is worth. Paths start from its folder.
name: Battleship

# The board, the ships and any house rules. Give a name from fixtures/, a path, or a mapping such as
#   {board: {rows: 8, cols: 8}, house: {touching: never}, ships: [{id: cruiser, length: 3}]}
fixture: fleet-10x10

# Who places the ships? With "given", fleetcheck tells the game where they lie. With "fixed", they
# always lie as in the fixture. With "hidden", the game places its own ships.
fleet: given

# fleetcheck runs this in each submission's folder. {course} stands for this file's folder.
program: COMMAND

# The `expect` keys that a submission must show. A mistake in any other key costs no points.
shows: [result, phase]

# alike: [[hit, sunk]]                                  # if a game does not need to tell these apart
# repeat_says: {miss: miss, hit: hit, sunk: [hit, sunk]}  # if a repeat gets the old answer again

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
  new-game: 1
  legal-fleets: 1
  ship-off-board: 2
  ship-overlap: 2
  # reset: 1              # if the adapter has a reset
  # scenarios/our-own: 2  # a file or folder of your own scenarios

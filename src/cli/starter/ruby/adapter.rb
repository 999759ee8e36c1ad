# Connects a learner's game to fleetcheck. Edit this file to fit your assignment.
# `require` looks in the learner's folder and in its lib/. As it stands, this adapter fits example/battleship.rb.

require "battleship"

class Adapter
  # This brings Unsupported, on_board and printed.
  include Fleetcheck::Tools

  # The default is only hunt.
  # def rules
  #   ["hunt", "duel"]
  # end

  # Use this if the board always has one size.
  # def size
  #   { rows: 10, cols: 10 }
  # end

  # Returns a new game. If the learner's code raises, it has refused the fleet. Rows and columns count from 0.
  # Each ship has id, length, cells, at and orientation.
  def start(request)
    game = Board.new(request.board.rows, request.board.cols)
    request.ships.each do |ship|
      game.place(ship.id, ship.length, ship.at[0], ship.at[1], ship.orientation == "vertical")
    end
    game
  end

  # Returns a result such as "hit", several possible results, a hash of `expect` keys, or nil.
  # Pass bad input on as it is. If you must compute with it, use `on_board`.
  def attack(game, request)
    game.guess(request.row, request.col)
  end

  # Returns any `expect` keys that the game can show. This method is optional.
  # `state` is compared for `unchanged`, so leave out whatever a rejected attack may change, such as a last message.
  def observe(game)
    { shots: game.shots.size, phase: game.all_sunk? ? "finished" : "playing", state: [game.ships, game.shots] }
  end

  # Add reset, tick, place, ready or end only if the learner's game has them. Each works like attack.
  # A reset that builds a new game here would test this file and nothing else.
end

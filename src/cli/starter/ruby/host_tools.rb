module Fleetcheck
  # An adapter may include these.
  module Tools
    # Raise it where the game has no such action, or no way to take this input.
    # It is no StandardError, so that a plain `rescue` lets it through.
    class Unsupported < Exception; end

    # Returns the row and the column, for an adapter that must compute with them. `row * 10 + col` would turn
    # (0,10) into (1,0), a fault that the game does not have, so anything off the board is unsupported.
    def on_board(request, rows, cols)
      row = request.row
      col = request.col
      raise Unsupported unless [row, col].all?(Integer) && row.between?(0, rows - 1) && col.between?(0, cols - 1)

      [row, col]
    end

    # Returns what the game has printed during this request.
    def printed
      Wire.as_utf8(Wire.printed)
    end
  end
end

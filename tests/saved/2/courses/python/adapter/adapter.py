"""Connects a learner's game to fleetcheck. Edit this file to fit your assignment.

Imports come from the folder that the host runs in. This one fits example/battleship.py.
"""

from typing import Any

from battleship import Board

# rules = ["hunt", "duel"]         # default: hunt alone
# size = {"rows": 10, "cols": 10}  # if the game's board is fixed


def start(request: Any) -> Any:
    """Returns the game. Raising refuses the fleet. Rows and columns count from 0."""
    game = Board(request.board.rows, request.board.cols)
    for ship in request.ships:  # each has id, length, cells, at and orientation
        game.place(ship.id, ship.length, ship.at[0], ship.at[1], ship.orientation == "vertical")
    return game


def attack(game: Any, request: Any) -> object:
    """Returns a result, a list of those it cannot tell apart, a dict of `expect` keys, or None.

    Pass bad input on as it is. If you must compute with it, use `on_board` from host.
    """
    return game.guess(request.row, request.col)


def observe(game: Any) -> dict[str, object]:
    """Optional: any `expect` keys that the game can show.

    `state` is compared for `unchanged`, so leave out whatever a rejected attack may change, such as
    a last message.
    """
    phase = "finished" if game.all_sunk() else "playing"
    return {"shots": len(game.shots), "phase": phase, "state": [game.ships, game.shots]}


# Add reset, tick, place, ready or end, shaped like attack, only if the game itself has them.
# A reset that builds a new game here would test this file and nothing else.

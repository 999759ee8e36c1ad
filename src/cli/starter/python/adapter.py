"""Connects a learner's game to fleetcheck. Edit this file to fit your assignment.

Imports come from the learner's folder. As it stands, this adapter fits example/battleship.py.
"""

from typing import Any

from battleship import Board

# rules = ["hunt", "duel"]         # The default is only hunt.
# size = {"rows": 10, "cols": 10}  # Use this if the board always has one size.


def start(request: Any) -> Any:
    """Returns a new game. If the learner's code raises an exception, it has refused the fleet.

    Rows and columns count from 0.
    """
    game = Board(request.board.rows, request.board.cols)
    for ship in request.ships:  # Each ship has id, length, cells, at and orientation.
        game.place(ship.id, ship.length, ship.at[0], ship.at[1], ship.orientation == "vertical")
    return game


def attack(game: Any, request: Any) -> object:
    """Returns a result such as "hit", several possible results, a dict of `expect` keys, or None.

    Pass bad input on as it is. If you must compute with it, use `on_board` from host.
    """
    return game.guess(request.row, request.col)


def observe(game: Any) -> dict[str, object]:
    """Returns any `expect` keys that the game can show. This function is optional.

    `state` is compared for `unchanged`, so leave out whatever a rejected attack may change, such as
    a last message.
    """
    phase = "finished" if game.all_sunk() else "playing"
    return {"shots": len(game.shots), "phase": phase, "state": [game.ships, game.shots]}


# Add reset, tick, place, ready or end only if the learner's game has them. Each works like attack.
# A reset that builds a new game here would test this file and nothing else.

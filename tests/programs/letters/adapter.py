from host import on_board, printed

from game import Game


def name(row, col):
    return f"{chr(65 + row)}{col + 1}"


def start(request):
    return Game([name(*cell) for ship in request.ships for cell in ship.cells])


def attack(game, request):
    game.guess(request.text if request.text.count(",") > 1 else name(*on_board(request, 6, 6)))
    return "repeat" if "again" in printed() else ["hit", "sunk"] if "hit" in printed() else "miss"


def observe(game):
    return {"shots": len(game.shots), "state": game.shots}

"""Two players toss a coin, and see their results only on boards that stand side by side."""

import random

FAULT = open("fault.txt").read()  # noqa: SIM115
SIDE = 5


def read_ship(player, length):
    row, col, direction = input(f"Player {player + 1}, ship of {length}: ").split()
    return {(int(row) + step * (direction == "V"), int(col) + step * (direction == "H")) for step in range(length)}


def marks(player, row):
    cells = [(row, col) for col in range(SIDE)]
    return " ".join("." if cell not in shots[player] else "X" if cell in fleets[1 - player] else "o" for cell in cells)


def play():
    turn = random.randrange(2)
    print(f"Player {turn + 1} starts.")
    while not any(fleets[1 - player] <= shots[player] for player in range(2)):
        cell = tuple(map(int, input("Shot: ").split()))
        if cell not in shots[turn]:
            shots[turn].add(cell)
            if not (FAULT == "shoots-again" and cell in fleets[1 - turn]):
                turn = 1 - turn
        for row in range(SIDE):
            print(f"<{marks(0, row)}> <{marks(1, row)}>")
    print("Over")


fleets = [read_ship(player, 3) | read_ship(player, 2) for player in range(2)]
shots = [set(), set()]
play()

"""A small console game, to try the assignment on."""

from __future__ import annotations

import re

ROWS = "ABCDEFGHIJ"
FLEET = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
BOARD = {(row, col) for row in range(10) for col in range(10)}

Cell = tuple[int, int]


def read_cell(text: str) -> Cell | None:
    found = re.fullmatch(r"([A-J])(10|[1-9])", text.strip().upper())
    return (ROWS.index(found[1]), int(found[2]) - 1) if found else None


def place(name: str, length: int, taken: set[Cell]) -> set[Cell]:
    while True:
        text, _, way = input(f"Where is the {name}? Give a cell, then H or V: ").upper().partition(" ")
        start = read_cell(text)
        if start and way in ("H", "V"):
            ship = {(start[0] + step * (way == "V"), start[1] + step * (way == "H")) for step in range(length)}
            if ship <= BOARD - taken:
                return ship
        print("No room there.")


def draw(shots: set[Cell], taken: set[Cell]) -> None:
    print("  " + " ".join(str(col + 1) for col in range(10)))
    for row, letter in enumerate(ROWS):
        print(letter, *("." if (row, col) not in shots else "X" if (row, col) in taken else "o" for col in range(10)))


def play() -> None:
    ships: dict[str, set[Cell]] = {}
    taken: set[Cell] = set()
    shots: set[Cell] = set()
    for name, length in FLEET.items():
        ships[name] = place(name, length, taken)
        taken |= ships[name]
    draw(shots, taken)
    while not taken <= shots:
        cell = read_cell(input("Your shot: "))
        if cell is None:
            print("That is not a cell.")
        elif cell in shots:
            print("You have already shot there.")
        else:
            shots.add(cell)
            struck = next((name for name, ship in ships.items() if cell in ship), None)
            print("Miss." if struck is None else f"You sank the {struck}!" if ships[struck] <= shots else "Hit!")
            draw(shots, taken)
    print(f"You won in {len(shots)} shots.")


if __name__ == "__main__":
    try:
        print(f"Welcome, {input('Your name: ')}.")
        play()
        while input("Play again? ") == "y":
            play()
    except EOFError:
        print()

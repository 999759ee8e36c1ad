"""A game against the computer in a made-up language, so that no known word can help. fault.txt names a fault."""

import random
import sys

FAULT = open("fault.txt").read().strip()  # noqa: SIM115
SIDE = 6
CELLS = [(row, col) for row in range(SIDE) for col in range(SIDE)]


def lay(lengths):
    ships = []
    for length in lengths:
        while True:
            (row, col), (down, right) = random.choice(CELLS), random.choice([(0, 1), (1, 0)])
            ship = {(row + step * down, col + step * right) for step in range(length)}
            if ship <= set(CELLS) and (FAULT == "overlaps" or not any(ship & other for other in ships)):
                break
        ships.append(ship)
    return ships


def ask_for_cell(questions):
    """The column comes first, and both count from 0."""
    while True:
        typed = [input(question) for question in questions]
        if all(part.isdigit() and int(part) < SIDE for part in typed):
            return int(typed[1]), int(typed[0])
        if FAULT == "crashes":
            return int(typed[1]), CELLS[99]
        print("Grumpf plok!")


def draw(fleet, shots):
    for row in range(SIDE):
        cells = [(row, col) for col in range(SIDE)]
        print(*("." if cell not in shots else "o" if any(cell in ship for ship in fleet) else "#" for cell in cells))


def answer(fleet, shots, cell):
    ship = next((ship for ship in fleet if cell in ship), None)
    if FAULT == "monotone" or not ship:
        return "Plitsch." if FAULT == "monotone" else random.choice(["Plitsch.", "Blubber."])
    return "Gluk gluk!" if ship <= shots else "Krawum!"


def play():
    fleet = lay([random.randint(1, 4) for _ in range(3)] if FAULT == "any-lengths" else [4, 3, 2])
    own = [{ask_for_cell(["Vo zet bota iks? ", "Vo zet bota yps? "])} for _ in range(2)]
    shots, replies, targets = set(), set(), random.sample(CELLS, len(CELLS))
    while True:
        if FAULT != "monotone":
            draw(fleet, shots)
        cell = ask_for_cell(["Pang iks? ", "Pang yps? "])
        if cell in shots and FAULT != "monotone":
            print("Plitsch." if FAULT == "repeat-misses" else "Dubla vek!")
            continue
        shots.add(cell)
        print(answer(fleet, shots, cell))
        if set().union(*fleet) <= shots and FAULT != "monotone":
            return print("Hurrax!")
        if FAULT != "monotone":
            replies.add(reply := targets.pop())
            print(f"Robo pang {reply[0]},{reply[1]}: {answer(own, replies, reply)}")
            if set().union(*own) <= replies:
                return print("Oweh.")


if FAULT == "silent":
    sys.exit(print("Nix."))
input("Kwi tua? ")
while input("1) Regla\n2) Zok\nKwa? ") != "2":
    print("Pang bota, gluk gluk.")
play()
while input("Noka? (y/n) ") == "y":
    play()

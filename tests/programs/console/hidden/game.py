"""Lays its own fleet, and shoots back."""

import random
import re

CELLS = [(row, col) for row in range(6) for col in range(6)]


def lay_fleet():
    ships = []
    for length in (3, 2, 2):
        while True:
            (row, col), down = random.choice(CELLS), random.randrange(2)
            ship = {(row + step * down, col + step * (1 - down)) for step in range(length)}
            if ship <= set(CELLS) and not any(ship & other for other in ships):
                break
        ships.append(ship)
    return ships


enemy, own = lay_fleet(), set().union(*lay_fleet())
shots, replies = set(), random.sample(CELLS, len(CELLS))
while True:
    found = re.fullmatch(r"([A-F])([1-6])", input("Your shot: "))
    if not found:
        print("No such cell.")
        continue
    cell = (ord(found[1]) - 65, int(found[2]) - 1)
    if cell in shots:
        print("You have tried that already.")
        continue
    shots.add(cell)
    struck = [ship for ship in enemy if cell in ship]
    print("Miss." if not struck else "Sunk!" if struck[0] <= shots else "Hit!")
    if all(ship <= shots for ship in enemy):
        print("You win.")
        break
    reply = replies.pop()
    print("My turn:", "Hit!" if reply in own else "Miss.")
    own.discard(reply)
    if not own:
        print("You lose.")
        break

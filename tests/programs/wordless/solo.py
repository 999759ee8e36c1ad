"""A game against a silent computer, which shows everything on its boards. FAULT names a fault."""

import os
import random
import sys
import termios
import tty

FAULT = open("fault.txt").read()  # noqa: SIM115
SIDE = 5
CELLS = [(row, col) for row in range(SIDE) for col in range(SIDE)]


def lay(lengths):
    rows = random.sample(range(SIDE), len(lengths))
    starts = [random.randrange(SIDE - length + 1) for length in lengths]
    return [{(row, start + step) for step in range(length)} for row, start, length in zip(rows, starts, lengths)]


def wait_for_one_key():
    print("Press r when you are ready.", flush=True)
    before = termios.tcgetattr(0)
    tty.setcbreak(0)
    key = os.read(0, 1)
    termios.tcsetattr(0, termios.TCSANOW, before)
    if key != b"r":
        sys.exit(1)


def draw(fleet, shots, replies):
    for row in range(SIDE):
        cells = [(row, col) for col in range(SIDE)]
        colours = [31 if any(cell in ship for ship in fleet) else 34 for cell in cells]
        enemy = [f"\033[{colour}mO\033[0m" if cell in shots else "." for cell, colour in zip(cells, colours)]
        print("E", *enemy, " # ", *("*" if cell in replies else "~" for cell in cells))
    afloat = [ship for ship in fleet if not (ship & shots if FAULT == "early-count" else ship <= shots)]
    print("Afloat:", len(afloat))


def play(shots):
    fleet = lay([4, 2] if FAULT == "other-fleet" else [3, 2])
    replies = set()
    draw(fleet, shots, replies)
    while not set().union(*fleet) <= shots and len(replies) < 16:
        cell = tuple(int(part) if part.isdigit() else -1 for part in input("Shot: ").split())
        if cell in CELLS and (cell not in shots or FAULT == "costly-repeat"):
            shots.add(cell)
            replies.add(CELLS[len(replies)])
        draw(fleet, shots, replies)


wait_for_one_key()
kept = set()
while True:
    play(kept if FAULT == "keeps-shots" else set())
    if FAULT == "plays-once":
        print("Play again?")
        break
    if input("Play again? ") != "y":
        break
    wait_for_one_key()

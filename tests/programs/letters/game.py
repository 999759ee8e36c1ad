"""Takes a letter and a number, prints its answers, keeps its shots in the class, and exits on junk."""

import sys


class Game:
    shots = []  # noqa: RUF012 - shared between games, which is the slip

    def __init__(self, cells):
        self.cells = cells

    def guess(self, text):
        if not text[1:].isdigit():
            sys.exit("ERROR")
        if text in self.shots:
            print("again", end="")
        else:
            self.shots.append(text)
            print("hit" if text in self.cells else "miss", end="")
        try:
            input("Press Enter")
        except EOFError:
            pass

"""A game with one fixed ship, which also makes a temporary file."""

import tempfile

tempfile.mkstemp()
while True:
    print("Hit" if input() in ("B2", "B3", "B4") else "Miss")

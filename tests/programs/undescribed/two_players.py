"""Two players type in their ships, and a hit earns another shot."""

SIDE = 6


def read_cell(text):
    row, col = ord(text[0]) - ord("A"), int(text[1:]) - 1
    if not (0 <= row < SIDE and 0 <= col < SIDE):
        raise ValueError(text)
    return row, col


def place(player):
    ships = []
    for name, length in [("Cruiser", 3), ("Destroyer", 2)]:
        while len(ships) < 4 - length:
            try:
                row, col = read_cell(input(f"Player {player}, place your {name} ({length} cells), such as B2: "))
                down = {"1": 1, "2": 0}[input("Direction (1 or 2): ")]
                ship = {(row + step * down, col + step * (1 - down)) for step in range(length)}
                if max(max(cell) for cell in ship) >= SIDE or any(ship & other for other in ships):
                    raise ValueError(name)
                ships.append(ship)
            except (ValueError, IndexError, KeyError):
                print("Invalid ship.")
    return ships


print("Rows are A-F, and columns are 1-6.")
fleets, shots, turn = [place(1), place(2)], [set(), set()], 0
while not any(set().union(*fleets[1 - player]) <= shots[player] for player in (0, 1)):
    try:
        cell = read_cell(input(f"Player {turn + 1}, your shot: "))
    except (ValueError, IndexError):
        print("That is no cell.")
        continue
    if cell in shots[turn]:
        print("Tried before.")
        continue
    shots[turn].add(cell)
    ship = next((ship for ship in fleets[1 - turn] if cell in ship), None)
    print("Miss" if not ship else "Sunk" if ship <= shots[turn] else "Hit")
    turn = turn if ship else 1 - turn
print(f"Player {turn + 1} wins")

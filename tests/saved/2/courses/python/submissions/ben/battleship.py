"""A small submission, to try the adapter on."""


class Board:
    def __init__(self, rows: int, cols: int) -> None:
        self.cells = {(row, col) for row in range(rows) for col in range(cols)}
        self.ships: dict[str, set[tuple[int, int]]] = {}
        self.shots: set[tuple[int, int]] = set()

    def place(self, name: str, length: int, row: int, col: int, is_vertical: bool) -> None:
        ship = {(row + step, col) if is_vertical else (row, col + step) for step in range(length)}
        if not ship <= self.cells.difference(*self.ships.values()):
            raise ValueError(f"no room for {name}")
        self.ships[name] = ship

    def guess(self, row: int, col: int) -> str:
        if (row, col) not in self.cells:
            return "invalid"
        if (row, col) in self.shots:
            return "repeat"
        self.shots.add((row, col))
        for ship in self.ships.values():
            if (row, col) in ship:
                return "sunk" if ship <= self.shots else "hit"
        return "miss"

    def all_sunk(self) -> bool:
        return all(ship <= self.shots for ship in self.ships.values())

// One side's ships, laid at random, and the shots that it has taken. A cell is a number in reading order.

export const SIZE = 6;
const LENGTHS = [3, 2];

/** @type {(count: number) => number} */
export const randomBelow = (count) => Math.floor(Math.random() * count);

export class Fleet {
  /** @type {number[][]} */
  ships = [];
  /** @type {Set<number>} */
  shots = new Set();

  constructor() {
    for (const length of LENGTHS) {
      let cells;
      do {
        const [along, across] = [randomBelow(SIZE - length + 1), randomBelow(SIZE)];
        const [first, step] = randomBelow(2) ? [across * SIZE + along, 1] : [along * SIZE + across, SIZE];
        cells = Array.from({ length }, (_, index) => first + index * step);
      } while (cells.some((cell) => this.shipAt(cell)));
      this.ships.push(cells);
    }
  }

  /** @param {number} cell */
  shipAt(cell) {
    return this.ships.find((ship) => ship.includes(cell));
  }

  /** @param {number} cell */
  mark(cell) {
    if (!this.shots.has(cell)) return "";
    const ship = this.shipAt(cell);
    if (!ship) return "miss";
    return ship.every((own) => this.shots.has(own)) ? "sunk" : "hit";
  }

  isSunk() {
    return this.ships.flat().every((cell) => this.shots.has(cell));
  }
}

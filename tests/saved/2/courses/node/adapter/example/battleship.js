// A small submission, to try the adapter on.

export class Gameboard {
  /**
   * @param {number} rows
   * @param {number} cols
   */
  constructor(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    /** @type {Map<string, string>} the ship at each cell */
    this.ships = new Map();
    /** @type {Set<string>} */
    this.shots = new Set();
  }

  /**
   * @param {string} id
   * @param {number} length
   * @param {number} row
   * @param {number} col
   * @param {boolean} isVertical
   */
  place(id, length, row, col, isVertical) {
    for (let step = 0; step < length; step++) {
      const cell = isVertical ? this.cell(row + step, col) : this.cell(row, col + step);
      if (!cell || this.ships.has(cell)) throw new Error(`no room for ${id}`);
      this.ships.set(cell, id);
    }
  }

  /**
   * @param {number} row
   * @param {number} col
   * @returns {string}
   */
  receiveAttack(row, col) {
    const cell = this.cell(row, col);
    if (this.allSunk()) return "ignored";
    if (!cell) return "invalid";
    if (this.shots.has(cell)) return "repeat";
    this.shots.add(cell);
    const id = this.ships.get(cell);
    if (id === undefined) return "miss";
    return [...this.ships].every(([at, ship]) => ship !== id || this.shots.has(at)) ? "sunk" : "hit";
  }

  /** @returns {boolean} */
  allSunk() {
    return [...this.ships.keys()].every((cell) => this.shots.has(cell));
  }

  /**
   * @param {number} row
   * @param {number} col
   * @returns {string | undefined}
   */
  cell(row, col) {
    const isOnBoard = [row, col].every(Number.isInteger) && row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return isOnBoard ? `${row},${col}` : undefined;
  }
}

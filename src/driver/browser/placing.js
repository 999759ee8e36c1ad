// Looks at a page while the player's ships are placed. The clicks and drags themselves come from outside.
/* global findGrids, lookOf, findAll, pointOn */
/* exported ShipPlacing */

class ShipPlacing {
  /** @type {WeakSet<Element>} These ships are placed, or cannot be. */
  finished = new WeakSet();
  /** @type {{ship: HTMLElement, className: string} | undefined} */
  held;

  /**
   * @param {string} board
   * @param {string | null} from
   */
  constructor(board, from) {
    this.board = board;
    this.from = from ?? '[draggable="true"]';
    const ships = findAll(this.from);
    this.wereDraggable = ships.some((ship) => ship.getAttribute("draggable") === "true");
    this.fullOpacity = Math.max(...ships.map((ship) => Number(getComputedStyle(ship).opacity)));
    this.blank = this.cells().map(lookOf);
  }

  /** The page may draw its board anew after each ship. */
  grid() {
    const named = findAll(this.board);
    return findGrids().find(({ cells }) => named.some((element) => element.contains(cells[0])));
  }

  cells() {
    return this.grid()?.cells ?? [];
  }

  /** @returns {HTMLElement[]} the ships that are not on the board, and are not greyed out */
  ships() {
    const cells = this.cells();
    const [first, last] = [cells[0], cells.at(-1)].map((cell) => cell?.getBoundingClientRect());
    return findAll(this.from).filter((ship) => {
      const { x, y, width, height } = ship.getBoundingClientRect();
      const [across, down] = [x + width / 2, y + height / 2];
      const isOnBoard = first && last && across > first.left && across < last.right && down > first.top && down < last.bottom;
      const isShown = width > 0 && ship.checkVisibility({ visibilityProperty: true });
      const isGreyedOut = Number(getComputedStyle(ship).opacity) < 0.8 * this.fullOpacity || (this.wereDraggable && !ship.draggable);
      return isShown && !isOnBoard && !isGreyedOut && !this.finished.has(ship);
    });
  }

  state() {
    const looks = this.cells().map(lookOf);
    return { cols: this.grid()?.cols ?? 0, free: looks.map((look, index) => look === this.blank[index]), ships: this.ships().length };
  }

  /** @returns {number[] | string} where to click this cell, or why that cannot be done */
  aimAtCell(/** @type {number} */ index) {
    const cell = this.cells()[index];
    return cell ? pointOn(cell) : "is gone";
  }

  /** @returns {number[] | string} where to take hold of the next ship */
  aimAtShip() {
    const [ship] = this.ships();
    this.held = ship && { ship, className: ship.className };
    return ship ? pointOn(ship, true) : "is gone";
  }

  /** One picture may stand for several ships. It is used up once the page has marked it in some way. */
  letGo(/** @type {boolean} */ isGivenUp) {
    if (this.held && (isGivenUp || this.held.ship.className !== this.held.className)) this.finished.add(this.held.ship);
  }
}

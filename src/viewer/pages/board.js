// A board has a button for each cell, under a drawing. It decides nothing.

import { element } from "./elements.js";
import { cross, dot, hull, ring, svg } from "./pencil.js";

/** @import {BoardView, Grid, Orientation, Ship} from "./elements.js" */

/** @type {Record<string, string>} */
const WORDS = { ".": "not shot", M: "miss", H: "hit", S: "sunk" };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** @type {(cell: number[], isAgain: boolean) => void} `isAgain` is true for the second half of a double click. */
  onChoose = () => {};
  /** @type {(cell: number[]) => void} */
  onFocus = () => {};
  /** @type {number[] | undefined} */
  lastChosen;
  /** @type {BoardView} */
  view = { marks: [], ships: [] };

  /**
   * The buttons are made once, so that a redraw loses neither the focus nor a finger.
   * @param {HTMLElement} root
   * @param {Grid} sheet
   */
  constructor(root, sheet) {
    this.root = root;
    this.sheet = sheet;
    this.title = element("h2", "");
    this.roster = element("ul", "roster");
    this.drawing = svg("g", {});
    this.footprint = svg("g", {});
    this.buttons = sheet.rows.flatMap((_, row) => sheet.cols.map((_, col) => this.button([row, col])));
    this.buttons[0].tabIndex = 0;
    const canvas = svg("svg", { viewBox: `0 0 ${sheet.cols.length} ${sheet.rows.length}`, "aria-hidden": "true" }, this.drawing, this.footprint);
    this.sea = element("div", "sea", ...this.buttons, canvas);
    Object.assign(this.sea, { role: "group", tabIndex: -1 });
    this.sea.addEventListener("keydown", (event) => {
      if (event.target !== this.sea || !ARROWS[event.key]) return;
      event.preventDefault();
      this.buttons.find(({ tabIndex }) => tabIndex === 0)?.focus();
    });
    /** @type {(name: "rows" | "cols") => HTMLElement} */
    const axis = (name) => {
      root.style.setProperty(`--${name}`, String(sheet[name].length));
      return Object.assign(element("div", `axis ${name}`, ...sheet[name].map((label) => element("span", "", label))), { ariaHidden: "true" });
    };
    root.replaceChildren(this.title, element("div", "sheet", axis("cols"), axis("rows"), this.sea), this.roster);
  }

  /**
   * The board is one tab stop, and the arrow keys move within it.
   * @param {number[]} cell
   * @returns {HTMLElement}
   */
  button(cell) {
    const button = Object.assign(element("button", "cell"), { tabIndex: -1 });
    button.dataset.cell = String(cell);
    button.addEventListener("click", (event) => this.onChoose(cell, event.detail > 1 && this.lastChosen === cell));
    button.addEventListener("click", () => (this.lastChosen = cell));
    button.addEventListener("focus", () => {
      for (const other of this.buttons) other.tabIndex = other === button ? 0 : -1;
      this.onFocus(cell);
    });
    button.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      this.focus([cell[0] + step[0], cell[1] + step[1]]);
    });
    return button;
  }

  /** @type {(cell: number[]) => boolean} */
  has = ([row, col]) => row in this.sheet.rows && col in this.sheet.cols;

  /** @type {(cell: number[]) => number} */
  index = ([row, col]) => row * this.sheet.cols.length + col;

  /** @type {(cell: number[]) => string} Returns the cell as the machine writes and reads it. */
  name = (cell) => this.sheet.cells[this.index(cell)];

  /** @param {number[]} cell */
  focus(cell) {
    if (this.has(cell)) this.buttons[this.index(cell)].focus();
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {number[] | undefined}
   */
  cellUnder({ clientX, clientY }) {
    const { x, y, width, height } = this.sea.getBoundingClientRect();
    const cell = [((clientY - y) / height) * this.sheet.rows.length, ((clientX - x) / width) * this.sheet.cols.length].map(Math.floor);
    return this.has(cell) ? cell : undefined;
  }

  /**
   * @param {number[]} cell
   * @returns {{ship: Ship, segment: number} | undefined}
   */
  shipAt([row, col]) {
    for (const ship of this.view.ships) {
      if (!ship.at) continue;
      const [down, right] = [row - ship.at[0], col - ship.at[1]];
      const [segment, aside] = ship.orientation === "vertical" ? [down, right] : [right, down];
      if (aside === 0 && segment >= 0 && segment < ship.length) return { ship, segment };
    }
    return undefined;
  }

  /**
   * @param {string} title
   * @param {BoardView} view
   * @param {number[][]} [ringed] By default the newest mark is ringed, if there is just one.
   */
  draw(title, view, ringed) {
    const before = this.view.marks;
    this.view = view;
    this.title.textContent = this.sea.ariaLabel = title;
    const strokes = view.ships.flatMap(({ at, orientation, length, sunk }) => (at ? [hull(at, orientation, length, sunk ? "sunk" : "afloat")] : []));
    const fresh = [];
    for (const [index, button] of this.buttons.entries()) {
      const [row, col] = [Math.floor(index / this.sheet.cols.length), index % this.sheet.cols.length];
      const [mark, ship] = [view.marks[row]?.[col] ?? ".", this.shipAt([row, col])?.ship];
      button.ariaLabel = `${this.sheet.cells[index]} ${WORDS[mark]}${ship ? `, ${ship.id}` : ""}`;
      button.classList.toggle("on-ship", ship !== undefined);
      if (mark !== ".") strokes.push(mark === "M" ? dot(row, col) : cross(row, col));
      if (mark !== "." && before[row]?.[col] === ".") fresh.push([row, col]);
    }
    this.drawing.replaceChildren(...strokes, ...(ringed ?? (fresh.length === 1 ? fresh : [])).map(([row, col]) => ring(row, col)));
    this.roster.replaceChildren(...view.ships.map(({ id, length, sunk }) => (sunk ? element("li", "sunk", element("s", "", id), " sunk") : element("li", "", `${id} ${length}`))));
  }

  /** @param {{start: number[], orientation: Orientation, length: number, verdict: string}} [ship] */
  showFootprint(ship) {
    this.footprint.replaceChildren(...(ship ? [hull(ship.start, ship.orientation, ship.length, `footprint ${ship.verdict}`)] : []));
  }
}

// A player places a ship by dragging it, or by picking it up and choosing a cell. The server says
// where a ship may go.

import { attempt } from "./common.js";
import { byId, element } from "./elements.js";
import { hull, svg } from "./pencil.js";

/**
 * @import {Board} from "./board.js"
 * @import {Orientation, Ship} from "./elements.js"
 * @typedef {Record<Orientation, (string | null)[]>} Placements This says, for each cell, why the ship cannot start there.
 * @typedef {{ship: Ship, segment: number, orientation: Orientation, cell?: number[], placements?: Placements}} Held
 * @typedef {{ship: Ship, segment: number, from: PointerEvent, isDragging: boolean}} Press
 */

const DRAG_AFTER_PIXELS = 5;
const HINT = "Drag a ship onto the board, or choose it and then a cell. R or a second finger turns it, and Esc puts it back.";

export class ShipPicker {
  isOpen = false;
  /** @type {Held | undefined} */
  held;
  /** @type {Press | undefined} */
  press;
  /** @type {Orientation} A ship that is not yet placed comes off the tray in this orientation. */
  orientation = "horizontal";
  /** The click that ends a drag must not choose a cell as well. */
  ignoresClick = false;
  ghost = Object.assign(element("div", ""), { id: "ghost" });

  /**
   * @param {Board} board
   * @param {{placements: (id: string) => Promise<Placements>, place: (place: object) => void}} server
   * @param {AbortSignal} signal The picker stops listening when this aborts.
   */
  constructor(board, server, signal) {
    this.board = board;
    this.server = server;
    board.onChoose = (cell) => this.choose(cell);
    board.onFocus = (cell) => this.press || this.hover(cell);
    board.sea.addEventListener("pointerdown", (event) => {
      const cell = board.cellUnder(event);
      this.startPress(event, cell && board.shipAt(cell));
    });
    addEventListener("pointermove", (event) => this.move(event), { signal });
    addEventListener("pointerup", (event) => this.release(event), { signal });
    addEventListener("pointercancel", () => this.press && this.abandon(), { signal });
    addEventListener("keydown", (event) => this.key(event), { signal });
    byId("turn").onclick = () => this.turn();
    byId("tray").replaceChildren();
  }

  /** @param {boolean} isOpen */
  draw(isOpen) {
    this.isOpen = isOpen;
    byId("picker").hidden = !isOpen;
    this.board.root.classList.toggle("placing", isOpen);
    const [tray, { ships }] = [byId("tray"), this.board.view];
    if (!isOpen) return this.putDown();
    if (!tray.firstChild) tray.append(...ships.map((ship, index) => this.trayButton(ship, index)));
    for (const [index, { id, length, at }] of ships.entries()) {
      tray.children[index].classList.toggle("placed", at !== null);
      tray.children[index].children[1].textContent = `${id} ${length}${at ? " ✓" : ""}`;
    }
    this.show();
  }

  /**
   * @param {Ship} ship
   * @param {number} index
   * @returns {HTMLElement}
   */
  trayButton({ id, length }, index) {
    const picture = svg("svg", { viewBox: `0 0 ${length} 1`, "aria-hidden": "true" }, hull([0, 0], "horizontal", length, "afloat"));
    const button = element("button", "", picture, element("span", ""));
    button.dataset.ship = id;
    button.style.setProperty("--length", String(length));
    const current = () => ({ ship: this.board.view.ships[index], segment: 0 });
    button.addEventListener("pointerdown", (event) => this.startPress(event, current()));
    button.addEventListener("click", () => this.ignoresClick || this.pickUpAt(current(), current().ship.at ?? [0, 0]));
    return button;
  }

  /** @param {{ship: Ship, segment: number}} grip */
  pickUp({ ship, segment }) {
    /** @type {Held} */
    const held = (this.held = { ship, segment, orientation: ship.orientation ?? this.orientation });
    attempt(async () => {
      held.placements = await this.server.placements(ship.id);
      this.show();
    });
  }

  /**
   * @param {{ship: Ship, segment: number}} grip
   * @param {number[]} cell
   */
  pickUpAt(grip, cell) {
    this.pickUp(grip);
    this.board.focus(cell);
    this.hover(cell);
  }

  /** @param {number[]} cell */
  choose(cell) {
    if (!this.isOpen || this.ignoresClick) return;
    const under = this.board.shipAt(cell);
    if (this.held) this.drop(cell);
    else if (under) this.pickUpAt(under, cell);
  }

  /**
   * @param {PointerEvent} from
   * @param {{ship: Ship, segment: number} | undefined} grip
   */
  startPress(from, grip) {
    if (this.isOpen && grip && from.isPrimary && from.button === 0) this.press = { ...grip, from, isDragging: false };
  }

  startDrag() {
    if (!this.press || this.press.isDragging) return;
    this.press.isDragging = this.ignoresClick = true;
    this.pickUp(this.press);
    this.hover(this.board.cellUnder(this.press.from));
  }

  /** @param {PointerEvent} event */
  move(event) {
    const from = this.press?.from;
    if (!event.isPrimary) return;
    if (from && Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > DRAG_AFTER_PIXELS) this.startDrag();
    const cell = this.board.cellUnder(event);
    if (this.press?.isDragging) {
      Object.assign(this.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
      document.body.append(this.ghost);
    }
    if (cell || this.press?.isDragging) this.hover(cell);
  }

  /** @param {PointerEvent} event */
  release(event) {
    // A second finger turns the ship, as R does.
    if (!event.isPrimary) return void (this.press?.isDragging && this.turn());
    if (this.press?.isDragging) this.drop(this.board.cellUnder(event));
    this.press = undefined;
    setTimeout(() => (this.ignoresClick = false));
  }

  /** @param {KeyboardEvent} event */
  key({ key, ctrlKey, metaKey, altKey }) {
    if (!this.isOpen || ctrlKey || metaKey || altKey) return;
    if (key.toLowerCase() === "r") this.turn();
    if (key === "Escape") this.abandon();
  }

  turn() {
    this.startDrag();
    const turned = this.held ?? this;
    turned.orientation = turned.orientation === "horizontal" ? "vertical" : "horizontal";
    this.show();
  }

  /** @param {number[] | undefined} cell */
  hover(cell) {
    if (!this.held || String(cell) === String(this.held.cell)) return;
    this.held.cell = cell;
    this.show();
  }

  /**
   * The ship is held by one of its segments, and slides along rather than start off the board.
   * @param {Held} held
   * @param {number[]} cell
   * @returns {number[]}
   */
  start({ segment, orientation }, [row, col]) {
    return orientation === "vertical" ? [Math.max(0, row - segment), col] : [row, Math.max(0, col - segment)];
  }

  /** @param {number[] | undefined} cell */
  drop(cell) {
    const { held } = this;
    if (held && cell) this.server.place({ ship: held.ship.id, at: this.board.name(this.start(held, cell)), orientation: held.orientation });
    this.putDown();
  }

  abandon() {
    this.ignoresClick = this.press !== undefined;
    this.putDown();
  }

  putDown() {
    this.held = this.press = undefined;
    this.ghost.remove();
    this.show();
  }

  show() {
    const { held, board } = this;
    for (const button of byId("tray").querySelectorAll("button")) button.ariaPressed = String(button.dataset.ship === held?.ship.id);
    if (!held?.cell) {
      this.ghost.textContent = held?.ship.id ?? "";
      byId("hint").textContent = held ? `Holding ${held.ship.id}, ${held.orientation}.` : `${HINT} New ships are ${this.orientation}.`;
      return board.showFootprint();
    }
    const [start, { ship, orientation }] = [this.start(held, held.cell), held];
    const objection = held.placements?.[orientation][board.index(start)];
    const [verdict, words] = objection === undefined ? ["", "…"] : objection ? ["illegal", `✕ Illegal. ${objection}`] : ["legal", "✓ Legal."];
    board.showFootprint({ start, orientation, length: ship.length, verdict });
    byId("hint").textContent = `${ship.id} at ${board.name(start)}, ${orientation}: ${words}`;
    this.ghost.textContent = `${words[0]} ${ship.id}`;
  }
}

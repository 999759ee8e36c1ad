// This module makes and finds elements, and declares the types of a board.

/**
 * @typedef {"horizontal" | "vertical"} Orientation
 * @typedef {{id: string, length: number, at: number[] | null, orientation: Orientation | null, sunk: boolean}} Ship
 * @typedef {{marks: string[], ships: Ship[]}} BoardView
 * @typedef {{rows: string[], cols: string[], cells: string[]}} Grid
 * @typedef {[string, number][][]} Counters
 */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children A string is always treated as text.
 * @returns {HTMLElement}
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Pencil strokes are drawn in SVG units of one cell, so that they follow the grid at any size.

/** @import {Orientation} from "./elements.js" */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * The wobble is seeded, so that the same thing is always drawn in the same way.
 * @param {number} seed
 * @param {number} amount
 * @returns {(x: number, y: number) => string}
 */
function hand(seed, amount) {
  const shake = () => Math.sin(++seed * 12.9898 + seed ** 2) * amount;
  return (x, y) => `${(x + shake()).toFixed(3)} ${(y + shake()).toFixed(3)}`;
}

/**
 * @param {number[]} start
 * @param {Orientation | null} orientation
 * @param {number} length
 * @param {string} className
 * @returns {SVGElement}
 */
export function hull([row, col], orientation, length, className) {
  const at = hand(row * 31 + col * 7 + length, 0.03);
  const [bow, waist] = [length - 0.07, length - 0.7];
  const outline = () =>
    `M${at(0.24, 0.17)} Q${at(length / 2, 0.1)} ${at(waist, 0.15)} Q${at(bow - 0.25, 0.2)} ${at(bow, 0.5)}` +
    `Q${at(bow - 0.25, 0.8)} ${at(waist, 0.85)} Q${at(length / 2, 0.9)} ${at(0.24, 0.83)} Q${at(0, 0.5)} ${at(0.24, 0.17)}`;
  const strokes = [svg("path", { class: "hull", d: outline() }), svg("path", { class: "sketch", d: outline() })];
  for (let deck = 1; deck < length; deck++) {
    strokes.push(svg("path", { class: "sketch", d: `M${at(deck - 0.13, 0.37)} L${at(deck + 0.13, 0.37)} ${at(deck + 0.13, 0.63)} ${at(deck - 0.13, 0.63)}Z` }));
  }
  for (let x = 0.2; className === "sunk" && x < length - 0.6; x += 0.16) {
    strokes.push(svg("path", { class: "shading", d: `M${at(x, 0.8)} L${at(x + 0.25, 0.2)}` }));
  }
  const turn = orientation === "vertical" ? " rotate(90 0.5 0.5)" : "";
  return svg("g", { class: className, transform: `translate(${col} ${row})${turn}` }, ...strokes);
}

/**
 * @param {number} row
 * @param {number} col
 * @returns {SVGElement}
 */
export function cross(row, col) {
  const at = hand(row * 31 + col * 7, 0.05);
  /** @type {(from: number, to: number) => string} */
  const stroke = (from, to) => `M${at(col + from, row + 0.22)} Q${at(col + 0.5, row + 0.5)} ${at(col + to, row + 0.78)}`;
  return svg("path", { class: "cross", d: stroke(0.22, 0.78) + stroke(0.78, 0.22) });
}

/** @type {(row: number, col: number) => SVGElement} */
export const dot = (row, col) => svg("circle", { class: "dot", cx: col + 0.5, cy: row + 0.5, r: 0.11 });

/** @type {(row: number, col: number) => SVGElement} */
export const ring = (row, col) => svg("circle", { class: "newest", cx: col + 0.5, cy: row + 0.5, r: 0.43 });

// Finds a page's boards by their shape, and tells how a cell looks to a person.
/* exported findGrids, lookOf, hasLook */

/**
 * @typedef {{root: Element, rows: number, cols: number, cells: HTMLElement[]}} ShownGrid The cells are in reading order.
 * @typedef {{selector: string | null, text: string | null, colour: string | null}} Look
 */

const SHORTEST_SIDE = 3;

/** @returns {ShownGrid[]} each set of equal boxes that stand in rows and columns, without its labels */
function findGrids() {
  /** @type {ShownGrid[]} */
  const grids = [];
  // Inner elements come first, so that two boards are not taken for one.
  for (const root of [...document.querySelectorAll("body, body *")].reverse()) {
    if (root.childElementCount < SHORTEST_SIDE || grids.some((grid) => root.contains(grid.root))) continue;
    const children = [...root.children];
    const rows = inRows(children) ?? inRows(children.flatMap((child) => [...child.children]));
    if (rows) grids.unshift({ root, rows: rows.length, cols: rows[0].length, cells: rows.flat() });
  }
  return grids;
}

/**
 * @param {Element[]} elements
 * @returns {HTMLElement[][] | null} the elements of the commonest size, if they make a grid
 */
function inRows(elements) {
  if (elements.length < SHORTEST_SIDE ** 2) return null;
  const shown = elements.filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const boxes = shown.map((element) => ({ element: /** @type {HTMLElement} */ (element), box: element.getBoundingClientRect() }));
  const median = (/** @type {"width" | "height"} */ side) => boxes.map(({ box }) => box[side]).sort((a, b) => a - b)[boxes.length >> 1];
  const [width, height] = [median("width"), median("height")];
  if (!(width > 4 && height > 4 && width < 3 * height && height < 3 * width)) return null;
  const equal = boxes.filter(({ box }) => Math.abs(box.width - width) < 0.3 * width && Math.abs(box.height - height) < 0.3 * height);
  /** @type {(typeof boxes)[]} */
  const lines = [];
  for (const item of equal.sort((a, b) => a.box.y - b.box.y)) {
    const line = lines.at(-1);
    if (line && item.box.y - line[0].box.y < height / 2) line.push(item);
    else lines.push([item]);
  }
  const rows = withoutLabels(lines.map((line) => line.sort((a, b) => a.box.x - b.box.x).map(({ element }) => element)));
  const isGrid = rows.length >= SHORTEST_SIDE && rows[0].length >= SHORTEST_SIDE && rows.every((row) => row.length === rows[0].length);
  return isGrid ? rows : null;
}

/**
 * Labels all differ from each other. The cells of a board do so only if the whole board is numbered.
 * @param {HTMLElement[][]} rows
 * @returns {HTMLElement[][]}
 */
function withoutLabels(rows) {
  /** @type {(line: (HTMLElement | undefined)[]) => boolean} */
  const areLabels = (line) => {
    const texts = line.map((cell) => cell?.textContent?.trim()).filter(Boolean);
    return texts.length >= Math.max(SHORTEST_SIDE, line.length - 2) && new Set(texts).size === texts.length;
  };
  if (rows.length <= SHORTEST_SIDE || areLabels(rows[rows.length >> 1])) return rows;
  let inner = rows.filter((row, index) => !((index === 0 || index === rows.length - 1) && areLabels(row)));
  if (areLabels(inner.map((row) => row[0]))) inner = inner.map((row) => row.slice(1));
  if (areLabels(inner.map((row) => row.at(-1)))) inner = inner.map((row) => row.slice(0, -1));
  return inner;
}

/** @type {(element: Element) => Element[]} */
const shownParts = (element) => [element, ...element.querySelectorAll("*")].filter((part) => part.checkVisibility({ visibilityProperty: true }));

/**
 * @param {Element} element
 * @returns {string} a text that changes whenever a person would see the element change
 */
function lookOf(element) {
  const parts = shownParts(element).map((part) => {
    const { backgroundColor, backgroundImage, color, opacity, textDecorationLine } = getComputedStyle(part);
    const added = ["::before", "::after"].map((side) => getComputedStyle(part, side).content);
    return [backgroundColor, backgroundImage, color, opacity, textDecorationLine, part.getAttribute("src"), ...added].join();
  });
  return `${element.textContent?.trim()} ${parts.join(" ")}`;
}

/** @type {Map<string, string>} Each colour is kept as the browser writes it. */
const writtenColours = new Map();

/**
 * @param {Element} cell
 * @param {Look} look
 * @returns {boolean}
 */
function hasLook(cell, { selector, text, colour }) {
  if (selector && !cell.matches(selector) && !cell.querySelector(selector)) return false;
  if (text && cell.textContent?.trim() !== text) return false;
  if (!colour) return true;
  const pen = () => /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  const written = (/** @type {string} */ fillStyle) => {
    if (!writtenColours.has(fillStyle)) writtenColours.set(fillStyle, String(Object.assign(pen(), { fillStyle }).fillStyle));
    return writtenColours.get(fillStyle);
  };
  return shownParts(cell).some((part) => {
    const style = getComputedStyle(part);
    return written(style.backgroundColor) === written(colour) || (Boolean(part.textContent?.trim()) && written(style.color) === written(colour));
  });
}

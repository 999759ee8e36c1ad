// Writes selectors for a page that has no description yet. They must still fit after the page has changed.
/* global findAll, findShown */
/* exported selectorOf, cellTemplate */

/**
 * Only the first class is used, since later ones often come and go with the state of the game.
 * @param {Element} element
 * @returns {string} a selector that matches this element alone
 */
function selectorOf(element) {
  const { localName, id, classList, parentElement } = element;
  if (!parentElement || localName === "body") return localName;
  const byClass = classList.length > 0 ? `.${CSS.escape(classList[0])}` : localName;
  const isUnique = (/** @type {string} */ selector) => findAll(selector).length === 1;
  const byName = [...(id ? [`#${CSS.escape(id)}`] : []), ...(classList.length > 0 ? [byClass] : [])].find(isUnique);
  if (byName) return byName;
  const parent = selectorOf(parentElement);
  return [`${parent} > ${byClass}`].find(isUnique) ?? `${parent} > :nth-child(${placeOf(element)})`;
}

/** @type {(element: Element) => number} */
const placeOf = (element) => [...(element.parentElement?.children ?? [])].indexOf(element) + 1;

/**
 * Finds one template that gives each of these texts, such as `s{row}{col}` for s00, s01 and so on.
 * @param {string[]} texts one for each cell, in reading order
 * @param {number} cols
 * @returns {string | null}
 */
function templateFor(texts, cols) {
  /** @type {Record<string, (index: number) => number>} */
  const fields = {
    row: (index) => Math.floor(index / cols),
    col: (index) => index % cols,
    index: (index) => index,
    row_up: (index) => texts.length / cols - 1 - Math.floor(index / cols),
  };
  /** @type {(parts: string[]) => string | null} */
  const pieceFor = (parts) => {
    if (parts.every((part) => part === parts[0])) return parts[0].replaceAll("{", "{{");
    const isLetter = /^[a-z]$/i.test(parts[0]);
    const numbers = parts.map((part) => (isLetter ? part.charCodeAt(0) : String(Number(part)) === part ? Number(part) : NaN));
    for (const [name, valueAt] of Object.entries(fields)) {
      const first = numbers[0] - valueAt(0);
      if (!numbers.every((number, index) => number === first + valueAt(index))) continue;
      return first === 0 ? `{${name}}` : `{${name}:${isLetter ? String.fromCharCode(first) : first}}`;
    }
    return null;
  };
  for (const separator of [/(\d+)/, /(\d+|[a-z])/i, /(\d)/]) {
    const split = texts.map((text) => text.split(separator));
    if (split.some((parts) => parts.length !== split[0].length)) continue;
    const pieces = split[0].map((_, place) => pieceFor(split.map((parts) => parts[place])));
    if (!pieces.includes(null)) return pieces.join("");
  }
  return null;
}

/**
 * The cells' own attributes make the clearest selector. Failing those, a cell goes by its place among its siblings.
 * @param {ShownGrid} grid
 * @returns {string | null} a value for `cell`
 */
function cellTemplate({ root, cols, cells }) {
  const base = selectorOf(root);
  const varies = (/** @type {string} */ name) => cells.some((cell) => cell.getAttribute(name) !== cells[0].getAttribute(name));
  const valuesOf = (/** @type {string} */ name) => cells.map((cell) => cell.getAttribute(name) ?? "");
  const names = cells[0].getAttributeNames().filter((name) => !["class", "style"].includes(name) && varies(name));
  const fitting = names.filter((name) => templateFor(valuesOf(name), cols));
  const byAttributes = (/** @type {string[]} */ chosen) =>
    cells.map((cell) => ` ${chosen.map((name) => `[${CSS.escape(name)}="${cell.getAttribute(name)}"]`).join("")}`);
  const path = (/** @type {Element} */ cell) =>
    [...(cell.parentElement === root ? [] : [cell.parentElement ?? root]), cell].map((part) => ` > :nth-child(${placeOf(part)})`).join("");
  // A board that is filled column by column is read in that order, which only mirrors it.
  const inPageOrder = [...cells].sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  const amongLabels = [...cells[0].classList].map((name) => cells.map((_, index) => ` > :nth-child(${index + 1} of .${CSS.escape(name)})`));
  const attributeSets = [...fitting.map((name) => [name]), ...(fitting.length > 1 ? [fitting] : [])];
  for (const endings of [...attributeSets.map(byAttributes), cells.map(path), inPageOrder.map(path), ...amongLabels]) {
    const template = templateFor(endings, cols);
    const isExact = (/** @type {string} */ ending) => {
      const found = findShown(base + ending);
      return found.length === 1 && cells.includes(found[0]);
    };
    if (template && new Set(endings).size === cells.length && endings.every(isExact)) return base.replaceAll("{", "{{") + template;
  }
  return null;
}

// Looks at a page that has no description yet: its controls, its boards, and whatever it says anywhere.
/* global CONTROLS, findAll, findByText, findShown, findGrids, isVisible, labelOf, lookOf, shownParts, pointOn, authoredText, selectorOf, cellTemplate */
/* exported Survey */

const MOST_CONTROLS = 40;
const LARGEST_COUNTER = 60;
const FIELDS = 'input:not([type]), input[type="text"], input[type="number"], input[type="search"], select';

class Survey {
  /** @type {WeakSet<EventTarget>} */
  listening = new WeakSet();
  /** @type {Map<Element, string>} These elements held these words at the last look. */
  shown = new Map();
  /** @type {Map<string, string>} Each selector outside the boards had this look after the last shot. */
  counters = new Map();
  hasJustChanged = true;
  /** @type {string[]} These are the selectors of all the boards. */
  boards = [];

  /** @param {(text: string, place: string) => void} say */
  constructor(say) {
    this.say = say;
    const [listening, nativeListen] = [this.listening, EventTarget.prototype.addEventListener];
    EventTarget.prototype.addEventListener = function (/** @type {Parameters<typeof nativeListen>} */ ...parts) {
      if (this && /^(click|mousedown|pointerdown)$/.test(parts[0])) listening.add(this);
      return nativeListen.apply(this, parts);
    };
  }

  /** @returns {Map<Element, string>} each element in view that holds a line of words, with that line */
  lines() {
    const lines = new Map();
    const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      let holder = walker.currentNode.parentElement;
      if (!holder || !/\p{L}{2}/u.test(walker.currentNode.textContent ?? "")) continue;
      const hasOwnText = (/** @type {Element} */ it) => [...it.childNodes].some((node) => node instanceof Text && node.data.trim());
      while (holder.parentElement && hasOwnText(holder.parentElement)) holder = holder.parentElement;
      const isInView = holder.checkVisibility({ visibilityProperty: true, opacityProperty: holder.getAnimations().length === 0 });
      if (isInView && holder instanceof HTMLElement && !lines.has(holder)) lines.set(holder, authoredText(holder).trim());
    }
    return lines;
  }

  /**
   * Says each line that is new or was written again, with a selector that `status` could hear it by.
   * @param {MutationRecord[]} changes
   */
  look(changes) {
    // A change may start an animation, and what that brings into view shows only at the next look.
    const isWorthIt = changes.length > 0 || this.hasJustChanged;
    this.hasJustChanged = changes.length > 0;
    if (!isWorthIt) return;
    const written = changes.filter(({ type }) => type !== "attributes");
    for (const { target, addedNodes } of written) {
      // This text was overwritten before anyone could look.
      const gone = [...addedNodes].filter((node) => !node.isConnected && node.childNodes.length < 4).map((node) => node.textContent);
      if (target instanceof HTMLElement && this.shown.has(target) && gone.length > 0) this.say(gone.join(""), selectorOf(target));
    }
    const [before, now] = [this.shown, this.lines()];
    const removed = [...before].filter(([holder]) => !holder.isConnected).map(([, text]) => text);
    const fresh = [...now].filter(([holder]) => !before.has(holder) || written.some(({ target }) => holder.contains(target)));
    for (const [holder, text] of fresh) {
      const parent = holder.parentElement;
      const isAdded = parent !== document.body && written.some(({ addedNodes }) => [...addedNodes].includes(holder));
      // A log that is written again with more lines has said only the new ones.
      if (isAdded && fresh.length > removed.length && removed.includes(text)) {
        removed.splice(removed.indexOf(text), 1);
        continue;
      }
      const old = before.get(holder) ?? "";
      const added = text.length > old.length && text.includes("\n") && old ? text.replace(old, "") : text;
      this.say(added, selectorOf(isAdded && parent && parent.querySelectorAll("*").length < LARGEST_COUNTER * 10 ? parent : holder));
    }
    this.shown = now;
  }

  /**
   * A computer may take many shots in a row, and the page is not at rest until it has finished.
   * @param {MutationRecord[]} changes
   */
  touchesABoard(changes) {
    return changes.length > 0 && this.boards.flatMap(findAll).some((root) => changes.some(({ target }) => root.contains(target)));
  }

  /** Lists what a person could do next, and the boards in view. */
  overview() {
    const grids = findGrids();
    const isOutside = (/** @type {Element} */ element) => !grids.some(({ root }) => root.contains(element) || element.contains(root));
    const isLive = (/** @type {HTMLElement} */ element) =>
      element.matches(`${CONTROLS}, input[type="radio"]`) || this.listening.has(element) || element.onclick || element.onmousedown ||
      (getComputedStyle(element).cursor === "pointer" && getComputedStyle(element.parentElement ?? element).cursor !== "pointer");
    const leaves = (/** @type {Element} */ element) => element.closest("a")?.href && element.closest("a")?.origin !== location.origin;
    const usable = findAll("body *").filter((it) => isOutside(it) && isVisible(it) && !leaves(it) && (it.matches(FIELDS) || isLive(it)));
    const reachable = usable.slice(0, MOST_CONTROLS).filter((element) => Array.isArray(pointOn(element)));
    const ships = reachable.filter((it) => !it.matches(`${FIELDS}, button, a, label, input`));
    const kindOf = (/** @type {Element} */ it) =>
      it.classList.length > 0 ? `.${CSS.escape(it.classList[0])}` : `${selectorOf(it.parentElement ?? it)} > ${it.localName}`;
    const shipKinds = [...new Set(ships.map(kindOf))];
    return {
      controls: reachable.map(describeControl),
      grids: grids.map((grid) => {
        const looks = grid.cells.map(lookOf);
        return { root: selectorOf(grid.root), cell: cellTemplate(grid), rows: grid.rows, cols: grid.cols, looks: looks.map(hashOf) };
      }),
      has_draggables: findAll('[draggable="true"]').some((it) => isOutside(it) && isVisible(it)),
      ship_lists: shipKinds.filter((kind) => findAll(kind).filter(isVisible).length > 1),
      text: [...this.lines().values()].join("\n").slice(0, 4000).toWellFormed(),
    };
  }

  /**
   * @param {{cells: string[], aimed: number | null}} board a selector for each cell, and the place of the one to describe
   */
  readBoard({ cells, aimed }) {
    const found = cells.map((selector) => findShown(selector)[0]);
    if (aimed === null) this.boards = findGrids().map(({ root }) => selectorOf(root));
    const roots = this.boards.flatMap(findAll);
    const isCounter = (/** @type {Element} */ it) =>
      !roots.some((root) => root.contains(it)) && it.querySelectorAll("*").length < LARGEST_COUNTER && !it.matches("script, style, br");
    const named = findAll("body *").filter((it) => (it.id || it.classList.length > 0 || /\d/.test(it.textContent ?? "")) && isCounter(it));
    const counters = new Map(named.slice(0, 150).map((element) => [selectorOf(element), lookOf(element)]));
    const changed = [...counters].filter(([selector, look]) => this.counters.has(selector) && this.counters.get(selector) !== look);
    this.counters = counters;
    return {
      is_shown: found.every((cell) => cell?.checkVisibility({ visibilityProperty: true })),
      // A number for each cell keeps the reply small.
      looks: found.map((cell) => (cell ? hashOf(lookOf(cell)) : 0)),
      features: aimed !== null && found[aimed] ? featuresOf(found[aimed]) : [],
      changed: changed.map(([selector]) => selector),
    };
  }

  /** @param {string[]} cells */
  allFeatures(cells) {
    return cells.map((selector) => findShown(selector).slice(0, 1).flatMap(featuresOf));
  }
}

/** @type {(text: string) => number} */
const hashOf = (text) => [...text].reduce((sum, character) => (Math.imul(sum, 31) + character.charCodeAt(0)) >>> 0, 1);

/** @param {HTMLElement} control */
function describeControl(control) {
  const label = labelOf(control).slice(0, 60).toWellFormed();
  const isField = control.matches(FIELDS);
  const hints = ["id", "class", "name", "placeholder", "aria-label", "title", "alt"].map((name) => control.getAttribute(name) ?? "");
  const [first] = label && !isField ? findByText(label) : [];
  return {
    selector: selectorOf(control),
    label: isField ? "" : label,
    is_named_by_label: first === control,
    hints: hints.join(" ").replace(/([a-z])([A-Z])/g, "$1 $2").toWellFormed(),
    is_field: isField,
    value: control instanceof HTMLInputElement || control instanceof HTMLSelectElement ? control.value : "",
    options: control instanceof HTMLSelectElement ? [...control.options].filter((it) => it.value && !it.disabled).map((it) => it.text) : [],
  };
}

/**
 * Each feature is something that `marks` could name: a selector, or else `text:` or `colour:` and a value.
 * @param {Element} cell
 * @returns {string[]}
 */
function featuresOf(cell) {
  const text = cell.textContent?.trim().slice(0, 40).toWellFormed();
  const features = text ? [`text:${text}`] : [];
  for (const part of [cell, ...cell.querySelectorAll("*")]) {
    features.push(...[...part.classList].map((name) => `.${CSS.escape(name)}`));
    for (const { name, value } of part.attributes) {
      const file = value.split("/").at(-1) ?? "";
      if (name === "src" && file.length < 80) features.push(`[src$=${JSON.stringify(file)}]`);
      if (name.startsWith("data-") && /^[\p{L} _-]{1,20}$/u.test(value)) features.push(`[${CSS.escape(name)}="${value}"]`);
      const picture = name === "style" ? value.match(/([\w-]+\.\w+)["']?\)/)?.[1] : undefined;
      if (picture) features.push(`[style*="${picture}"]`);
    }
  }
  for (const part of shownParts(cell)) {
    const { backgroundColor, color } = getComputedStyle(part);
    if (backgroundColor !== "rgba(0, 0, 0, 0)") features.push(`colour:${backgroundColor}`);
    if (part.textContent?.trim()) features.push(`colour:${color}`);
  }
  return [...new Set(features)];
}

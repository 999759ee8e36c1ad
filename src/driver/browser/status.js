// What a page says: each piece of text that is put into a status element while a person could see it,
// and the whole text of such an element when it comes into view.
/* exported StatusWatcher */

class StatusWatcher {
  /**
   * The pieces of text that each element in view held at the last look.
   * @type {Map<Element, string[]>}
   */
  shown = new Map();

  /**
   * @param {string} selector
   * @param {(text: string) => void} say
   * @param {() => void} [onAppear]
   */
  constructor(selector, say, onAppear) {
    this.onAppear = onAppear;
    this.selector = selector;
    this.say = say;
  }

  /** @param {MutationRecord[]} changes since it last looked */
  look(changes) {
    const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(this.selector)]);
    // One that is fading in or out is in view.
    const shown = elements.filter((element) =>
      element.checkVisibility({ visibilityProperty: true, opacityProperty: element.getAnimations().length === 0 }),
    );
    let watched = [...shown, ...this.shown.keys()];
    let latest = "";
    for (const [element, before] of this.shown) {
      const added = addedToRewrittenLog(element, before, changes);
      if (added === null) continue;
      this.say(added);
      watched = watched.filter((other) => !element.contains(other) && !other.contains(element));
    }
    const moved = movedNodes(changes);
    for (const [index, change] of changes.entries()) {
      if (change.type === "attributes" || !watched.some((element) => element.contains(change.target))) continue;
      this.say((latest = addedText(change, changes.slice(index + 1), moved)));
    }
    for (const element of shown) {
      if (!this.shown.has(element) && authoredText(element).trim() !== latest.trim()) this.say(authoredText(element));
    }
    if (this.shown.size === 0 && shown.length > 0) this.onAppear?.();
    this.shown = new Map(shown.map((element) => [element, childTexts(element)]));
  }
}

/** @type {(element: Element) => string[]} */
const childTexts = (element) => [...element.children].map((child) => child.textContent?.trim() ?? "").filter(Boolean);

/**
 * A log may be emptied, and then filled with its old lines and some new ones.
 * @param {Element} element
 * @param {string[]} before
 * @param {MutationRecord[]} changes
 * @returns {string | null} the new lines, if that is what has happened
 */
function addedToRewrittenLog(element, before, changes) {
  const isRewritten = changes.some((change) => change.target === element && change.removedNodes.length > 0);
  if (!isRewritten || before.length === 0) return null;
  const after = childTexts(element);
  const count = after.length - before.length;
  if (count <= 0) return null;
  if (before.every((text, index) => after[index] === text)) return after.slice(-count).join("\n");
  return before.every((text, index) => after[count + index] === text) ? after.slice(0, count).join("\n") : null;
}

/**
 * Text that is taken out and put back beside something new has only been moved.
 * @param {MutationRecord[]} changes
 * @returns {Set<Node>}
 */
function movedNodes(changes) {
  const removed = new Set(changes.flatMap((change) => [...change.removedNodes]));
  const added = changes.flatMap((change) => [...change.addedNodes]);
  const isRewritten = (/** @type {Node} */ node) => changes.some((change) => change.type !== "attributes" && node.contains(change.target));
  const moved = added.filter((node) => node.isConnected && removed.has(node) && !isRewritten(node));
  return new Set(moved.length < added.length ? moved : []);
}

/**
 * The text as a person sees it, but in the letter case that its author wrote.
 * @param {HTMLElement} element
 * @returns {string}
 */
function authoredText(element) {
  const shown = element.innerText;
  if (![element, ...element.querySelectorAll("*")].some((part) => getComputedStyle(part).textTransform !== "none")) return shown;
  // The shown words come in the same order as the written ones, though hidden words are left out.
  const written = element.textContent ?? "";
  const lower = written.toLowerCase();
  let from = 0;
  return shown.replace(/\S+/g, (word) => {
    const at = lower.indexOf(word.toLowerCase(), from);
    return at < 0 ? word : written.slice(at, (from = at + word.length));
  });
}

/**
 * @param {MutationRecord} change
 * @param {MutationRecord[]} later a node's text may have been changed again since
 * @param {Set<Node>} moved
 * @returns {string}
 */
function addedText(change, later, moved) {
  /** @type {(node: Node) => string} */
  const textOf = (node) => {
    if (node instanceof Text) return later.find(({ type, target }) => type === "characterData" && target === node)?.oldValue ?? node.data;
    return node instanceof HTMLElement ? (node instanceof HTMLBRElement ? "\n" : authoredText(node)) : "";
  };
  if (change.type === "characterData") return textOf(change.target);
  const [added, removed] = [change.addedNodes, change.removedNodes].map((nodes) => [...nodes].filter((node) => !moved.has(node)));
  // `log.innerHTML += line` writes the old lines again, and they are not said again.
  const [before, after] = [removed, added].map((nodes) => nodes.map((node) => node.textContent).join(""));
  const isLog = removed.some((node) => node instanceof Element) || before.includes("\n");
  if (isLog && before.trim() !== "" && after.length > before.length) {
    if (after.startsWith(before)) return after.slice(before.length);
    if (after.endsWith(before)) return after.slice(0, -before.length);
  }
  return added.map(textOf).join("");
}

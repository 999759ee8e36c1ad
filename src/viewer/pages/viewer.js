// The viewer lists scenarios, runs or learners, and steps through the chosen one. It draws what it is given, and decides nothing.

import { Board } from "./board.js";
import { element } from "./elements.js";

/**
 * @import {BoardView, Grid} from "./elements.js"
 * @typedef {{text: string, is_bad?: boolean}} Piece
 * @typedef {object} Step
 * @property {string} action
 * @property {Piece[][]} sides
 * @property {boolean} [is_bad]
 * @property {{board: number, cell: number[]}} [ring]
 * @property {Partial<BoardView>[]} boards These hold only what the step has changed.
 * @property {string[]} details
 * @typedef {{name: string, verdict: string, is_bad: boolean, notes: string[], grid: Grid | null, titles: string[], steps: Step[]}} Part
 * @typedef {{id: string, name: string, verdict: string, is_bad: boolean, file?: string, parts: Part[]}} Item
 * @typedef {{summary: string, is_bad: boolean, noun: string, sides: string[], items: Item[]}} View
 */

/** @type {(list: {is_bad?: boolean}[]) => number} */
const firstBad = (list) => Math.max(0, list.findIndex(({ is_bad }) => is_bad));
/** @type {(entry: Item | Part, value: string) => HTMLOptionElement} */
const optionFor = ({ name, verdict, is_bad }, value) =>
  Object.assign(new Option(`${is_bad ? "✕ " : ""}${name}: ${verdict}`, value), { className: is_bad ? "bad" : "", title: name });
/** @type {(className: string, label: string) => HTMLSelectElement} */
const chooser = (className, ariaLabel) => Object.assign(document.createElement("select"), { className, ariaLabel });
/** @type {(text: string, label: string) => HTMLElement} */
const button = (text, ariaLabel) => Object.assign(element("button", "", text), { ariaLabel });

export class Viewer {
  /** @type {{item?: Item, part?: Part, step: number}} */
  at = { step: 0 };
  /** @type {Board[]} */
  boards = [];
  search = Object.assign(document.createElement("input"), { type: "search", placeholder: "Search", ariaLabel: "Search by name or file" });
  filter = chooser("filter", "Verdict");
  items = Object.assign(chooser("items", ""), { size: 7 });
  parts = chooser("parts", "Part");
  heading = element("h2", "");
  file = element("p", "file");
  /** This says that a search or a link has found nothing. */
  notFound = Object.assign(element("p", "not-found bad"), { role: "status" });
  /** This repeats what is wrong at the chosen step, since on a phone the table of steps is far below. */
  reason = element("p", "reason bad");
  notes = Object.assign(element("div", "notes"), { tabIndex: 0 });
  rows = element("tbody", "");
  fleets = element("div", "fleets");
  caption = Object.assign(element("span", "caption"), { role: "status" });
  details = Object.assign(element("pre", "details"), { tabIndex: 0 });

  /**
   * @param {HTMLElement} root
   * @param {View} view
   * @param {string} prefix This comes before `ITEM/PART/STEP` in the address.
   * @param {AbortSignal} [signal] The viewer stops listening when this aborts.
   */
  constructor(root, view, prefix, signal) {
    this.prefix = prefix;
    this.sides = view.sides;
    this.all = view.items.toSorted((a, b) => Number(b.is_bad) - Number(a.is_bad));
    const [back, forward] = [button("←", "Previous step"), button("→", "Next step")];
    const header = element("thead", "", element("tr", "", ...["Step", "Action", ...view.sides].map((title) => element("th", "", title))));
    this.steps = element("div", "steps", element("table", "", header, this.rows));
    this.stage = element("section", "stage", element("div", "row", back, this.caption, forward), this.fleets, this.details);
    root.className = "viewer";
    root.replaceChildren(
      Object.assign(element("p", view.is_bad ? "summary bad" : "summary", view.summary), { role: "status" }),
      element("section", "list", element("div", "row", this.search, this.filter), this.notFound, this.items),
      element("section", "chosen", this.heading, this.file, this.parts, this.reason, this.notes, this.steps),
      this.stage,
    );
    const verdicts = Map.groupBy(this.all, ({ verdict }) => verdict);
    this.filter.append(new Option(`All ${this.all.length}`, ""), ...[...verdicts].map(([word, { length }]) => new Option(`${word} ${length}`, word)));
    this.items.ariaLabel = view.noun;
    this.search.oninput = this.filter.onchange = () => this.list();
    this.search.addEventListener("keydown", ({ key }) => key === "Enter" && this.matches().length > 0 && this.show(this.matches()[0]));
    this.items.onchange = () => this.show(this.all.find(({ id }) => id === this.items.value));
    this.parts.onchange = () => this.show(this.at.item, this.parts.selectedIndex);
    back.onclick = () => this.showStep(this.at.step - 1);
    forward.onclick = () => this.showStep(this.at.step + 1);
    addEventListener("keydown", (event) => this.key(event), { signal });
    addEventListener("hashchange", () => location.hash.startsWith(`#${prefix}`) && this.follow(), { signal });
    this.list();
    this.follow();
  }

  matches() {
    const [wanted, word] = [this.search.value.trim().toLowerCase(), this.filter.value];
    return this.all.filter(({ name, file, verdict }) => `${name}\n${file ?? ""}`.toLowerCase().includes(wanted) && [verdict, ""].includes(word));
  }

  list() {
    const kept = this.matches();
    this.notFound.textContent = kept.length === 0 && this.all.length > 0 ? "Nothing matches this search." : "";
    this.items.replaceChildren(...kept.map((item) => optionFor(item, item.id)));
    this.items.value = this.at.item?.id ?? "";
  }

  /** Goes where the address says, or else to the first thing that failed. */
  follow() {
    const [id, part, step] = location.hash.slice(1 + this.prefix.length).split("/");
    const named = this.all.find((item) => encodeURIComponent(item.id) === id);
    if (named) this.show(named, part ? Number(part) - 1 : undefined, step ? Number(step) : undefined);
    else this.show(this.all[0]);
    if (id && !named) this.notFound.textContent = `This page has nothing named "${new URLSearchParams(`id=${id}`).get("id")}", so it shows its first entry.`;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const scrolls = [this.notes, this.details].some((text) => text === target && text.scrollHeight > text.clientHeight && /Up|Down/.test(key));
    const isTyped = target instanceof HTMLTextAreaElement || target === this.search;
    const isTaken = scrolls || isTyped || (target instanceof HTMLSelectElement && (target !== this.items || /Up|Down/.test(key)));
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (!by || isTaken || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    this.showStep(this.at.step + by);
  }

  /**
   * @param {Item | undefined} item
   * @param {number} [place] This is the position of the part within the item.
   * @param {number} [step]
   */
  show(item, place = firstBad(item?.parts ?? []), step) {
    const part = item?.parts[place] ?? item?.parts[0];
    this.at = { item, part, step: 0 };
    this.heading.textContent = item ? `${item.name}: ${item.verdict}` : "";
    this.file.textContent = item?.file ?? "";
    this.notFound.textContent = this.reason.textContent = "";
    this.heading.className = item?.is_bad ? "bad" : "";
    this.items.value = item?.id ?? "";
    this.parts.replaceChildren(...(item?.parts ?? []).map((own) => Object.assign(optionFor(own, ""), { selected: own === part })));
    this.parts.hidden = this.parts.length < 2;
    this.notes.replaceChildren(...(part?.notes ?? []).map((note) => element(note.startsWith("    ") ? "pre" : "p", "", note)));
    this.steps.hidden = this.stage.hidden = !part?.steps.length;
    this.rows.replaceChildren();
    part?.steps.forEach((own, number) => this.rows.append(this.row(own, number)));
    const grid = part?.grid;
    this.boards = grid ? part.titles.map(() => new Board(element("section", ""), grid)) : [];
    this.fleets.replaceChildren(...this.boards.map(({ root }) => root));
    for (const cell of this.boards.flatMap(({ buttons }) => buttons)) cell.toggleAttribute("disabled", true);
    this.showStep(step ?? firstBad(part?.steps ?? []));
  }

  /** @type {(step: Step, number: number) => HTMLElement} */
  row({ action, sides, is_bad }, number) {
    /** @type {(piece: Piece, index: number) => (Node | string)[]} */
    const listed = ({ text, is_bad }, index) => [index > 0 ? ", " : "", is_bad ? element("mark", "", text) : text];
    const cells = [[`${number}${is_bad ? " ✕" : ""}`], [action], ...sides.map((pieces) => pieces.flatMap(listed))];
    const row = element("tr", "", ...cells.map((contents) => element("td", "", ...contents)));
    row.onclick = () => this.showStep(number);
    return row;
  }

  /** @param {number} wanted */
  showStep(wanted) {
    const { item, part } = this.at;
    if (!item || !part) return;
    const number = (this.at.step = Math.max(0, Math.min(Math.trunc(wanted) || 0, part.steps.length - 1)));
    history.replaceState(null, "", `#${this.prefix}${encodeURIComponent(item.id)}/${item.parts.indexOf(part) + 1}/${number}`);
    const [step, row] = [part.steps[number], /** @type {HTMLElement} */ (this.rows.children[number])];
    if (!step) return;
    this.boards.forEach((board, index) => {
      const view = part.steps.slice(0, number + 1).reduce((all, { boards }) => Object.assign(all, boards[index]), { marks: [], ships: [] });
      board.draw(part.titles[index], view, step.ring?.board === index ? [step.ring.cell] : []);
    });
    this.caption.textContent = `Step ${number} of ${part.steps.length - 1}: ${step.action}`;
    this.details.textContent = step.details.join("\n");
    const wrong = step.sides.map((pieces) => pieces.filter(({ is_bad }) => is_bad).map(({ text }) => text).join(", "));
    const sides = wrong.flatMap((text, index) => (text ? [`${this.sides[index]}: ${text}.`] : []));
    this.reason.textContent = step.is_bad ? `Step ${number}, ${step.action}. ${sides.join(" ")}` : "";
    this.rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.ariaCurrent = "step";
    // This avoids `scrollIntoView`, which on a phone would take the board out of view.
    this.steps.scrollTop = row.offsetTop - this.steps.clientHeight / 2;
  }
}

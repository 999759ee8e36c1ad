// Runs in the page before its own scripts: brings it to rest, finds its controls and reads what it shows.
/* global VirtualClock, seedChance, StatusWatcher, ShipPlacing, Survey, findGrids, lookOf, hasLook */
/* exported installProbe */

/**
 * @typedef {object} ProbeOptions
 * @property {number} seed
 * @property {string[]} [cells] a selector for each, in reading order
 * @property {Look[]} [marks]
 * @property {string | null} [status]
 * @property {string[]} [places] the selectors of elements whose words count only if they say them
 * @property {string | null} [ships_left]
 * @property {boolean} [survey] the page has no description yet
 */

const MOST_FRAMES_FOR_A_TRANSITION = 10;
const MOST_DIALOGS = 100;
const LONGEST_ANIMATION_MS = 10_000;
const CONTROLS = 'button, a, label, summary, [role="button"], [onclick], input[type="button"], input[type="submit"]';

/** @type {(selector: string) => HTMLElement | null} */
const findFirst = (selector) => document.querySelector(selector);
/** @type {(selector: string) => HTMLElement[]} */
const findAll = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
/** @type {(element: Element) => boolean} */
const isVisible = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
/** @type {(element: HTMLElement) => string} */
const shownText = (element) => (isVisible(element) ? element.innerText.trim() : "");
/** @type {(text: string) => string} A browser shows several spaces as one. */
const asShown = (text) => text.trim().replace(/[^\S\n]+/g, " ").slice(0, 2000).toWellFormed();
/** @type {(element: HTMLElement) => string} */
const labelOf = (element) => ((element instanceof HTMLInputElement ? element.value : element.textContent) ?? "").trim().replace(/\s+/g, " ");

/**
 * A hidden copy of a board, as for placing ships, does not count beside one that is shown.
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function findShown(selector) {
  if (selector.startsWith("text=")) return findByText(selector.slice("text=".length));
  const all = findAll(selector);
  const shown = all.length > 1 ? all.filter((element) => element.checkVisibility({ visibilityProperty: true })) : [];
  return shown.length > 0 ? shown : all;
}

/**
 * A control with just this text comes first, then any such element, and then a control that only holds the text.
 * @param {string} text
 * @returns {HTMLElement[]}
 */
function findByText(text) {
  const wanted = text.trim().toLowerCase();
  const controls = findAll(CONTROLS).filter(isVisible);
  const exact = (/** @type {HTMLElement[]} */ all) => all.filter((element) => labelOf(element).toLowerCase() === wanted);
  const others = exact(findAll("body *").filter((element) => element.childElementCount === 0 && isVisible(element)));
  return [exact(controls), others].find(({ length }) => length > 0) ?? controls.filter((it) => labelOf(it).toLowerCase().includes(wanted));
}

/**
 * Scrolls a control into view. The browser would report a click on a covered one as a success.
 * @param {HTMLElement} control
 * @param {boolean} [isByItsEnd] a ship is held by its first cell, since a page may mind where it was taken
 * @returns {number[] | string} where to click, or why it takes no click
 */
function pointOn(control, isByItsEnd = false) {
  if (!control.checkVisibility({ visibilityProperty: true })) return "is not shown";
  if (control.closest(":disabled")) return "is disabled";
  let cover = null;
  for (const block of /** @type {const} */ (["nearest", "center"])) {
    control.scrollIntoView({ block, inline: block, behavior: "instant" });
    const { x, y, width, height } = control.getBoundingClientRect();
    for (const share of [0.5, 0.25, 0.75]) {
      const side = Math.min(width, height);
      const point = isByItsEnd ? [x + side * share, y + side * share] : [x + width * share, y + height * share];
      cover = document.elementFromPoint(point[0], point[1]);
      if (control.contains(cover)) return point;
    }
  }
  if (!cover || cover.contains(control)) return "takes no clicks";
  return `is covered by ${cover.localName}${cover.id ? `#${cover.id}` : [...cover.classList].map((name) => `.${name}`).join("")}`;
}

/** @returns {string | null} a cell's `data-cell`, or a control's `data-control` */
function focusedControl() {
  const control = document.activeElement?.closest("[data-cell], [data-control]");
  return control?.getAttribute("data-cell") ?? control?.getAttribute("data-control") ?? null;
}

/**
 * A page may restyle the cell that is pointed at and still ignore the click, so that is no answer.
 * An observer runs as soon as a listener returns, while its event is still the current one.
 * @param {MutationRecord} change
 */
function followsPointerOrFocus({ attributeName }) {
  const isPointing = /^(focus|blur|(mouse|pointer)(over|out|enter|leave|move))/.test(window.event?.type ?? "");
  return attributeName === "tabindex" || (attributeName !== null && isPointing);
}

/** @returns {() => Promise<boolean>} finishes the finite animations, and says whether there were any */
function animationFinisher() {
  const [nativeFrame, nativeListen] = [requestAnimationFrame.bind(window), EventTarget.prototype.addEventListener];
  let isListening = false;
  EventTarget.prototype.addEventListener = function (/** @type {Parameters<typeof nativeListen>} */ ...parts) {
    isListening ||= /animation|transition|^finish$/i.test(parts[0]);
    return nativeListen.apply(this, parts);
  };
  return async () => {
    const finite = document.getAnimations().filter(
      ({ playState, effect }) => playState === "running" && Number(effect?.getComputedTiming().endTime) <= LONGEST_ANIMATION_MS,
    );
    for (const animation of finite) {
      const target = /** @type {HTMLElement | null} */ (/** @type {KeyframeEffect} */ (animation.effect).target);
      isListening ||= Boolean(animation.onfinish ?? target?.onanimationend ?? target?.ontransitionend);
      animation.finish();
    }
    // Their events come with the next real frame, which is too slow to wait for if nobody listens.
    if (isListening && finite.length > 0) await new Promise(nativeFrame);
    return finite.length > 0;
  };
}

/** @returns {() => Promise<void>} waits until each view transition that has begun is over */
function viewTransitionWaiter() {
  const [nativeFrame, nativeStart] = [requestAnimationFrame.bind(window), Document.prototype.startViewTransition];
  let running = 0;
  if (nativeStart) {
    Document.prototype.startViewTransition = function (/** @type {Parameters<typeof nativeStart>} */ ...parts) {
      const transition = nativeStart.apply(this, parts);
      const isOver = () => running--;
      running++;
      // The animation covers the page, and no click gets through until it is over.
      transition.ready.then(() => transition.skipTransition(), () => {});
      transition.finished.then(isOver, isOver);
      return transition;
    };
  }
  return async () => {
    // The change may itself wait for a timer, which only runs once we go on.
    for (let frames = 0; running > 0 && frames < MOST_FRAMES_FOR_A_TRANSITION; frames++) await new Promise(nativeFrame);
  };
}

/** @param {ProbeOptions} options */
function installProbe({ seed, cells = [], marks = [], status, places = [], ships_left, survey: isSurveyed }) {
  const [nativeFrame, channel] = [requestAnimationFrame.bind(window), new MessageChannel()];
  const nextTask = () => new Promise((done) => {
    channel.port1.onmessage = done;
    channel.port2.postMessage(null);
  });
  const send = (/** @type {object} */ message) => Reflect.get(window, "fleetcheckSends")(JSON.stringify(message));
  const [finishAnimations, awaitViewTransitions] = [animationFinisher(), viewTransitionWaiter()];
  const clock = new VirtualClock(seed);
  const seen = { changes: 0, announcements: 0, clicks: 0, dialogs: 0 };
  let [hasBegun, isLeaving, hasSpoken, marksCounted] = [false, false, false, ""];
  /** The cell that is being attacked, whose mark may be wiped before the page is at rest. */
  let aimedAt = "";
  /** @type {Animation | undefined} */
  let outline;
  seedChance(seed);

  /**
   * @param {unknown} text
   * @param {string} [place]
   */
  function say(text, place) {
    if (String(text).trim() === "") return;
    hasSpoken = true;
    send({ says: asShown(String(text)), place });
  }

  /** @type {(cell: Element | undefined) => number | null} the place of its mark in the list */
  const markOf = (cell) => {
    const place = marks.findIndex((look) => cell && hasLook(cell, look));
    return place < 0 ? null : place;
  };
  const markSelectors = marks.flatMap(({ selector }) => selector ?? []);
  /** @type {(place: string, text: string | null) => void} */
  const sayIn = (place, text) => {
    hasSpoken = true;
    send({ said_in: { place, text: text === null ? undefined : asShown(text) } });
  };
  const watchers = places.map((place) => new StatusWatcher(place, (text) => text.trim() && sayIn(place, text), () => sayIn(place, null)));
  if (status) watchers.push(new StatusWatcher(status, say));
  const survey = isSurveyed ? new Survey(say) : undefined;
  /** @type {ShipPlacing | undefined} */
  let placing;
  /** @type {Event | undefined} */
  let dragStart;
  const observer = new MutationObserver(note);

  /** @param {MutationRecord[]} changes */
  function note(changes = observer.takeRecords()) {
    const region = findFirst('[data-show="feedback"]');
    seen.changes += changes.filter((change) => !followsPointerOrFocus(change)).length;
    seen.announcements += changes.filter(({ target }) => region?.contains(target)).length;
    for (const watcher of watchers) watcher.look(changes);
    survey?.look(changes);
    hasSpoken ||= survey?.touchesABoard(changes) ?? false;
    const mark = aimedAt && changes.length > 0 ? markOf(findShown(aimedAt)[0]) : null;
    if (mark !== null) send({ mark });
  }

  /** @returns {Promise<boolean>} whether the page has said or marked anything since the last look */
  async function look() {
    await nextTask();
    await awaitViewTransitions();
    for (let round = 0; round < 20 && (await finishAnimations()); round++) await nextTask();
    note();
    const before = marksCounted;
    marksCounted = String(markSelectors.map((mark) => findAll(mark).length));
    const hasChanged = hasSpoken || marksCounted !== before;
    hasSpoken = false;
    return hasChanged;
  }

  /** @type {<T>(message: unknown, answer: T) => T} */
  const dialog = (message, answer) => {
    if (++seen.dialogs > MOST_DIALOGS) throw new Error("the page opens dialogs without end");
    if (hasBegun) note();
    say(message ?? "");
    return answer;
  };
  window.alert = (message) => dialog(message, undefined);
  window.confirm = (message) => dialog(message, true);
  window.prompt = (message, answer) => dialog(message, String(answer ?? ""));
  HTMLMediaElement.prototype.play = async function () {
    if (!this.loop) setTimeout(() => this.dispatchEvent(new Event("ended")), 500);
  };
  addEventListener("beforeunload", () => (isLeaving = true));
  addEventListener("click", () => seen.clicks++, true);
  addEventListener("dragstart", (event) => (dragStart = event), true);

  /** @type {Map<string, number>} */
  const looks = new Map();
  /** A number for each look keeps the replies small. */
  const shortLookOf = (/** @type {Element} */ cell) => {
    const look = lookOf(cell);
    return looks.get(look) ?? looks.set(look, looks.size).size - 1;
  };

  const probe = {
    survey,

    /** @returns {Promise<boolean>} false until the page has loaded */
    async begin() {
      if (isLeaving || document.readyState !== "complete") return false;
      observer.observe(document, { subtree: true, childList: true, characterDataOldValue: true, attributes: true });
      return (hasBegun = true);
    },

    /** @returns {string | undefined} one that is not CSS */
    findBadSelector: (/** @type {string[]} */ selectors) =>
      selectors.find((selector) => {
        try {
          return findFirst(selector) && false;
        } catch {
          return true;
        }
      }),

    findBadColour: () => marks.find(({ colour }) => colour && !CSS.supports("color", colour))?.colour,

    /** @param {string} cell its selector, if the action is an attack */
    beginAction(cell) {
      clock.beginAction();
      [aimedAt, seen.dialogs] = [cell, 0];
    },

    /**
     * @param {"draw" | "rest" | "tick"} how
     * @param {boolean} hasLoadedMore what has just arrived needs a moment to run
     * @returns {Promise<boolean>} false if this is not, or will not stay, the page that was acted on
     */
    async settle(how, hasLoadedMore) {
      if (hasLoadedMore) await new Promise(nativeFrame);
      if (how === "tick") clock.adoptTimers();
      if (hasBegun) await (how === "draw" ? clock.draw(look) : clock.rest(look));
      // A form is submitted, and a rejected promise reported, in a task of its own.
      await nextTask();
      return hasBegun && !isLeaving;
    },

    timers: () => ({ any: clock.timers.size > 0, own: clock.hasOwnTimer() }),
    has: (/** @type {string} */ selector) => findAll(selector).some(isVisible),
    value: () => /** @type {HTMLInputElement} */ (document.activeElement).value,
    wasClicked: () => seen.clicks > 0,

    /**
     * @param {string} selector
     * @returns {number[] | string} where to click the first match that takes a click, or why none does
     */
    aim(selector) {
      let why = "matches nothing";
      for (const control of findShown(selector)) {
        const point = pointOn(control);
        if (typeof point !== "string") return point;
        why = point;
      }
      return why;
    },

    grip: (/** @type {string} */ selector) => findShown(selector).map((it) => pointOn(it, true)).find(Array.isArray) ?? probe.aim(selector),
    label: (/** @type {string} */ selector) => findShown(selector).slice(0, 1).map(labelOf).join().slice(0, 60).toWellFormed(),

    /** @returns {Promise<boolean>} whether the browser has begun a drag of its own since the last call */
    async hasBegunDrag() {
      await new Promise(nativeFrame);
      const hasBegun = dragStart?.defaultPrevented === false;
      dragStart = undefined;
      return hasBegun;
    },

    /**
     * The list that drops down is no part of the page, so it cannot be clicked.
     * @param {[string, string]} choice the selector, and the option's text or value
     * @returns {boolean | null} whether it has that option, or null if this is no such list
     */
    choose([selector, text]) {
      const [list] = findShown(selector);
      if (!(list instanceof HTMLSelectElement)) return null;
      const option = [...list.options].find((it) => [it.text, it.value].some((own) => own.trim().toLowerCase() === text.trim().toLowerCase()));
      if (!option || option.disabled || typeof pointOn(list) === "string") return false;
      option.selected = true;
      for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
      return true;
    },

    beginPlacing: (/** @type {[string, string | null]} */ [board, from]) => void (placing = new ShipPlacing(board, from)),
    placingState: () => placing?.state(),
    aimAtOwnCell: (/** @type {number} */ index) => placing?.aimAtCell(index),
    aimAtShip: () => placing?.aimAtShip(),
    letGoOfShip: (/** @type {boolean} */ isGivenUp) => placing?.letGo(isGivenUp),

    /**
     * An animation, since that changes nothing that the page can notice.
     * @param {string} selector nothing takes the outline away
     */
    outline(selector) {
      outline?.cancel();
      const style = { outline: "4px solid #ff00c8", outlineOffset: "-3px", boxShadow: "0 0 0 3px #fff" };
      outline = selector ? findShown(selector)[0]?.animate([style, style], { duration: Infinity }) : undefined;
    },

    /**
     * @param {string} selector
     * @returns {{isThere: boolean, isAhead: boolean, focus: string | null}} where the focus is, from that control
     */
    focusPosition(selector) {
      const [control, active] = [findFirst(selector), document.activeElement ?? document.body];
      const isAhead = !!control && !!(active.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING);
      return { isThere: !!control?.contains(active), isAhead, focus: focusedControl() };
    },

    /** The described cells, and what there is elsewhere, as on the player's own board. */
    readBoard() {
      const found = cells.map(findShown);
      const own = [...found.flat(), ...(status ? findAll(status) : [])];
      const marked = markSelectors.length > 0 ? findAll(markSelectors.join(",")) : [];
      const isAnother = (/** @type {ShownGrid} */ grid) => grid.cells.length === cells.length && !grid.root.contains(found[0][0]);
      return {
        cells: found.map((matches) => ({ matches: matches.length, mark: markOf(matches[0]) })),
        is_shown: found.some(([cell]) => cell?.checkVisibility({ visibilityProperty: true })),
        other_marks: marked.filter((mark) => !own.some((element) => element.contains(mark))).length,
        other_cells: found[0]?.length ? findGrids().filter(isAnother).flatMap((grid) => grid.cells.map(shortLookOf)) : [],
        ships_left: ships_left ? findAll(ships_left).map(lookOf).join().toWellFormed() : null,
      };
    },

    hasAttributes: () => findAll("[data-cell]").some(isVisible) || findAll('[data-show="setup_error"]').some(shownText),

    /** What the `data-` attributes show, and what has happened since they were last read. */
    readAttributes() {
      const root = document.documentElement;
      const styling = (/** @type {Element} */ element) => `${element.getAttribute("class")} ${element.getAttribute("style")}`;
      const reading = {
        fixture: findFirst("[data-fixture]")?.dataset.fixture ?? null,
        shown: Object.fromEntries(findAll("[data-show]").map((element) => [element.dataset.show, shownText(element)])),
        cells: findAll("[data-cell]").filter(isVisible).map((cell) => ({
          at: cell.dataset.cell,
          text: shownText(cell),
          label: cell.ariaLabel ?? "",
          styling: [cell, ...cell.querySelectorAll("*")].map(styling).join(),
        })),
        focus: focusedControl(),
        overflow: root.scrollWidth > root.clientWidth,
        width: root.clientWidth,
        changed: seen.changes > 0,
        announced: seen.announcements > 0,
      };
      Object.assign(seen, { changes: 0, announcements: 0, clicks: 0 });
      return reading;
    },
  };

  Object.defineProperty(window, "fleetcheckProbe", { value: probe });
}

// Seeds a Node game's randomness, and skips its sleeps. Node loads this file as it starts.
//
// A timer may be a pause for effect, or a limit on how long the player may think. So we run a timer
// early only if the latest line of input led to it, and only while the game asks no question. Timers
// still run in the order in which they are due.
const readline = require("node:readline");
const timerPromises = require("node:timers/promises");

/** A game that never calls `question` does not tell us when it waits, so it is hurried less. */
const LONGEST_DELAY_MS = { withQuestions: 30_000, without: 3000 };
const MOST_SKIPPED_FOR_A_LINE_MS = { withQuestions: 120_000, without: 10_000 };

/** @typedef {{run: () => void, due: number, delay: number, repeats: boolean}} Pending */

/** @type {Map<NodeJS.Timeout, Pending>} */
const pending = new Map();
const real = { setTimeout, setInterval, now: Date.now };
const clock = { now: 0, atLine: 0, isInRealTimer: false, isHurrying: false };
const questions = { isOpen: false, areAsked: false };

function seedChance() {
  const scramble = (/** @type {number} */ bits) => {
    for (const factor of [0x85ebca6b, 0xc2b2ae35]) bits = Math.imul(bits ^ (bits >>> 15), factor);
    return (bits ^ (bits >>> 16)) >>> 0;
  };
  let counter = scramble(Number(process.env.FLEETCHECK_SEED));
  Math.random = () => scramble((counter = (counter + 0x9e3779b9) | 0)) / 2 ** 32;
}

function hurrySoon() {
  if (!clock.isHurrying) setImmediate(runEarliest);
  clock.isHurrying = true;
}

function runEarliest() {
  clock.isHurrying = false;
  const style = questions.areAsked ? "withQuestions" : "without";
  const end = clock.atLine + MOST_SKIPPED_FOR_A_LINE_MS[style];
  /** @type {[NodeJS.Timeout, Pending] | undefined} */
  let first;
  for (const [timer, about] of pending) {
    const isWanted = timer.hasRef() && about.delay <= LONGEST_DELAY_MS[style] && about.due <= end;
    if (Reflect.get(timer, "_destroyed")) pending.delete(timer);
    else if (isWanted && (!first || about.due < first[1].due)) first = [timer, about];
  }
  if (!first || questions.isOpen) return;
  const [timer, about] = first;
  clock.now = Math.max(clock.now, about.due);
  about.due += about.delay;
  if (about.repeats) timer.refresh();
  else clearTimeout(timer);
  hurrySoon();
  about.run();
}

/** @param {"setTimeout" | "setInterval"} name */
function hurry(name) {
  /** @type {(handler: Function, delay?: number, ...rest: unknown[]) => NodeJS.Timeout} */
  const setter = (handler, delay, ...rest) => {
    const run = () => handler.apply(timer, rest);
    const timer = real[name](() => {
      clock.isInRealTimer = true;
      try {
        run();
      } finally {
        clock.isInRealTimer = false;
      }
    }, delay);
    const wait = Math.max(1, Number(delay) || 0);
    if (!clock.isInRealTimer) pending.set(timer, { run, due: clock.now + wait, delay: wait, repeats: name === "setInterval" });
    hurrySoon();
    return timer;
  };
  Reflect.set(globalThis, name, setter);
  return setter;
}

function watchInput() {
  const shared = Object.getPrototypeOf(readline.Interface.prototype);
  // Both the callback and the promise form of `question` go through this method.
  const key = Object.getOwnPropertySymbols(shared).find((symbol) => symbol.description === "kQuestion") ?? "question";
  const { [key]: ask, emit } = shared;
  shared[key] = function (/** @type {string} */ prompt, /** @type {(line: string) => void} */ answered) {
    Object.assign(questions, { isOpen: true, areAsked: true });
    return ask.call(this, prompt, (/** @type {string} */ line) => (noteLine(), answered(line)));
  };
  shared.emit = function (/** @type {unknown[]} */ ...parts) {
    if (parts[0] === "line") noteLine();
    return emit.apply(this, parts);
  };
}

function noteLine() {
  questions.isOpen = false;
  clock.atLine = clock.now;
  pending.clear();
}

seedChance();
watchInput();
hurry("setInterval");
const hurriedTimeout = hurry("setTimeout");
/** @type {(delay: number, value: unknown) => Promise<unknown>} */
const sleep = (delay, value) => new Promise((done) => hurriedTimeout(done, delay, value));
Reflect.set(hurriedTimeout, Symbol.for("nodejs.util.promisify.custom"), sleep);
Reflect.set(timerPromises, "setTimeout", sleep);
Date.now = () => real.now() + clock.now;

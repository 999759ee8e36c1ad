// Speaks fleetcheck's protocol for adapter.mjs, or for the adapter named as its argument.
// Run it in the learner's folder. There is nothing here to edit.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import readline from "node:readline";
import { Readable } from "node:stream";
import { fileURLToPath, pathToFileURL } from "node:url";

import { blame, describe, watchErrors, watchFields } from "./blame.mjs";
import { nameCounts, takeCalls } from "./calls.mjs";
import { easeRequire, installHooks } from "./loader.mjs";
import { Unsupported, transcript } from "./tools.mjs";

/**
 * @typedef {Record<string, any>} Message
 * @typedef {{game?: unknown, isSolo?: boolean}} Table
 */

const requests = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const exit = process.exit.bind(process);
const writeToWire = process.stdout.write.bind(process.stdout);

/** The learner's prints go to standard error, and its reads find no input. */
function clearTheWire() {
  const write = process.stderr.write.bind(process.stderr);
  process.stdout.write = (/** @type {any} */ chunk, /** @type {any[]} */ ...rest) => {
    transcript.text = (transcript.text + chunk).slice(-65536);
    return write(chunk, ...rest);
  };
  Object.defineProperty(process, "stdin", { value: new Readable({ read() {} }) });
  for (const [name, nothing] of Object.entries({ readSync: 0, readFileSync: "" })) {
    const read = Reflect.get(fs, name);
    Reflect.set(fs, name, (/** @type {unknown[]} */ ...all) => ([0, "/dev/stdin"].some((input) => input === all[0]) ? nothing : read(...all)));
  }
  syncBuiltinESMExports();
  process.exit = (code) => {
    const error = new Error(`process.exit(${code ?? ""})`);
    // So that it counts as its caller's own throw.
    Error.captureStackTrace(error, process.exit);
    throw error;
  };
  // A timer that throws is the learner's page code, not the action in hand.
  process.on("uncaughtException", (error) => console.error(error));
}

/** Game logic often shares a file with page code. This stand-in takes any call and does nothing. */
function standInForThePage() {
  /** @type {any} */
  const inert = new Proxy(function () {}, {
    get(_, key) {
      if (key === Symbol.iterator) return [][Symbol.iterator].bind([]);
      if (key === Symbol.toPrimitive) return () => "";
      // Or a loop over an element's children would never end.
      if (key === "hasChildNodes") return () => false;
      return /^then$|(Child|Sibling)$/.test(String(key)) && !/^(append|remove|replace)/.test(String(key)) ? undefined : inert;
    },
    set: () => true,
    apply: () => inert,
    construct: () => inert,
  });
  const names = "document localStorage sessionStorage location alert confirm prompt addEventListener requestAnimationFrame Audio Image";
  for (const name of names.split(" ")) Reflect.set(globalThis, name, inert);
  Reflect.set(globalThis, "window", globalThis);
}

/**
 * A copy that JSON can carry, with sets and maps as lists.
 * @param {unknown} value
 * @param {Map<unknown, number>} seen
 * @returns {unknown}
 */
function snapshot(value, seen = new Map()) {
  if (typeof value === "function") return null;
  if (value === null || typeof value !== "object") return typeof value === "bigint" ? String(value) : value;
  if (seen.has(value)) return `#${seen.get(value)}`;
  seen.set(value, seen.size);
  const parts = value instanceof Set || value instanceof Map ? [...value] : Object.entries(value).flat();
  return parts.map((part) => snapshot(part, seen));
}

/**
 * A bad ship may have no start and direction, or no cells. Asking for them then is `unsupported`.
 * @param {Message} ship
 */
function guard(ship) {
  for (const key of ["cells", "at", "orientation"].filter((key) => !(key in ship))) {
    Object.defineProperty(ship, key, { get() { throw new Unsupported(); } });
  }
}

/** @type {(request: Message) => Message[]} */
const shipsOf = (request) => (request.op === "start" ? [request.ships ?? [], ...Object.values(request.fleets ?? {})].flat() : []);

/** @type {(answer: unknown) => Message} */
const asReply = (answer) => (typeof answer === "object" && !Array.isArray(answer) ? { ...answer } : { result: answer });

/**
 * @param {Message} adapter
 * @param {Table} table
 * @param {Message} request
 * @returns {Promise<Message>}
 */
async function perform(adapter, table, request) {
  if (request.op !== "start") {
    // A game for one has no second player to turn away.
    if (!adapter[request.op] || (request.by === 2 && table.isSolo)) throw new Unsupported();
    return asReply(await adapter[request.op](table.game, request));
  }
  if (![adapter.rules ?? "hunt"].flat().includes(request.rules)) throw new Unsupported();
  shipsOf(request).forEach(guard);
  table.isSolo = ["hunt", "scored"].includes(request.rules);
  table.game = await adapter.start(request);
  return {};
}

/**
 * @param {Message} adapter
 * @param {Table} table
 * @param {Message} request
 * @returns {Promise<Message>}
 */
async function answer(adapter, table, request) {
  /** @type {Message} */
  let reply;
  let seen;
  transcript.text = "";
  watchFields([request, request.board ?? [], shipsOf(request)].flat());
  try {
    reply = { ...(await perform(adapter, table, request)), calls: takeCalls() };
  } catch (error) {
    if (error instanceof Unsupported) return { unsupported: true };
    reply = blame(error);
    reply.calls = takeCalls(reply.error);
    if (request.op === "start" || reply.crash) return reply;
  }
  try {
    seen = { ...(await adapter.observe?.(table.game)), ...reply };
    return { ...seen, state: snapshot(seen.state) };
  } catch (error) {
    const thrown = blame(error);
    // A state that cannot be copied is no fault of the adapter's.
    if (!seen && thrown.adapter && thrown.crash && !(error instanceof Unsupported)) return thrown;
    return { ...reply, note: `observe threw ${thrown.error}` };
  }
}

/**
 * @param {string} file
 * @returns {Promise<Message>}
 */
async function loadAdapter(file) {
  const loaded = await import(pathToFileURL(file).href);
  const adapter = loaded.start ? loaded : loaded.default;
  if (!adapter?.start || !adapter.attack) throw new Error("the adapter must export start and attack");
  return adapter;
}

async function serve() {
  installHooks();
  easeRequire();
  const file = path.resolve(process.argv[2] ?? fileURLToPath(new URL("adapter.mjs", import.meta.url)));
  watchErrors(file);
  let adapter, failure;
  try {
    adapter = await loadAdapter(file);
  } catch (error) {
    failure = blame(error, true);
  }
  const table = {};
  for await (const line of requests) {
    const request = JSON.parse(line);
    const { id } = request;
    const size = request.op === "start" ? adapter?.size : undefined;
    if (request.op === "start") nameCounts.clear();
    const reply = adapter ? await answer(adapter, table, request) : failure;
    // The first line break ends anything that has reached the wire some other way.
    writeToWire(`\n${JSON.stringify({ size, ...reply, id, observing_calls: takeCalls() })}\n`);
  }
}

clearTheWire();
standInForThePage();
try {
  await serve();
  exit(0);
} catch (error) {
  process.stderr.write(`${describe(error)}\n`, () => exit(1));
}

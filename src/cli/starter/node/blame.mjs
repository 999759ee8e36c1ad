// Tells a crash from a deliberate throw, and the adapter's fault from the learner's.
// There is nothing here to edit.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import vm from "node:vm";

import { lastScript } from "./tools.mjs";

/**
 * `string` is code that was run from one, which has no file.
 * @typedef {"learner" | "adapter" | "host" | "library" | "string"} Owner
 * @typedef {{file: string, line: number, owner: Owner}} Site
 */

const SELF = fileURLToPath(import.meta.url);
const HERE = path.dirname(SELF);
const HOST = ["host", "loader", "tools", "blame", "calls"].map((name) => path.join(HERE, `${name}.mjs`));
// Read now, since a game may change folder.
const SUBMISSION = process.cwd();
const ENGINE_ERRORS = ["TypeError", "RangeError", "ReferenceError", "SyntaxError", "URIError"];
const FRAME = /^ {4}at (?:.*? \((.*):(\d+):\d+\)|(?:async )?(.*):(\d+):\d+)$/gm;
const WRONG_SHAPE = /is not (a function|a constructor|(async )?iterable)|undefined|null|without 'new'|only a getter/;

/** The errors that code has built, as the engine does not use the global constructors for its own. */
const built = new WeakSet();
/** @type {{key: string, trace: Error} | undefined} the last field that was asked of this request in vain */
let absent;
let adapter = "";

/** As the prototype of a request's parts, it sees only reads that miss, and leaves them plain data. */
const noticeAbsent = new Proxy({}, {
  get(target, key, receiver) {
    if (typeof key === "string" && !(key in target) && !["by", "fleets", "then", "toJSON"].includes(key)) absent = { key, trace: new Error() };
    return Reflect.get(target, key, receiver);
  },
});

/**
 * Call it before the adapter loads.
 * @param {string} file the adapter
 */
export function watchErrors(file) {
  adapter = fs.existsSync(file) ? fs.realpathSync(file) : file;
  // The usual ten frames can all be a library's.
  Error.stackTraceLimit = 50;
  /** @type {(error: Error) => Error} */
  const noted = (error) => (built.add(error), error);
  for (const name of ENGINE_ERRORS) {
    const type = Reflect.get(globalThis, name);
    /** @type {Function} */
    const watched = new Proxy(type, {
      apply: (_, __, parts) => noted(type(...parts)),
      construct: (_, parts, derived) => noted(Reflect.construct(type, parts, derived === watched ? type : derived)),
    });
    type.prototype.constructor = watched;
    Reflect.set(globalThis, name, watched);
  }
}

/**
 * A misspelt field reads as undefined, and crashes later just as a missing one of the game's does.
 * @param {object[]} parts of the request in hand
 */
export function watchFields(parts) {
  absent = undefined;
  for (const part of parts) Object.setPrototypeOf(part, noticeAbsent);
}

/**
 * The `error` reply, with whichever of `crash`, `at`, `adapter` and `loading` apply.
 * @param {unknown} thrown
 * @param {boolean} isLoading
 * @returns {{error: string, crash?: true, at?: string, adapter?: true, loading?: true}}
 */
export function blame(thrown, isLoading = false) {
  const error = Object(thrown);
  const frames = framesOf(error);
  const isMeant = isDeliberate(error, frames);
  // An error that a module builds as it loads and throws later has the loader's frames too.
  isLoading ||= !isMeant && (Boolean(error.failedImport) || frames.some(({ file }) => file.startsWith("node:internal/modules/")));
  isLoading ||= "failure" in lastScript && lastScript.failure === thrown;
  const sites = isLoading ? [...unloaded(error), ...frames] : frames;
  /** @type {(...owners: Owner[]) => Site | undefined} */
  const innermost = (...owners) => sites.find(({ owner }) => owners.includes(owner));
  const isCrash = isLoading || !isMeant;
  const reply = { error: describe(thrown), crash: isCrash || undefined, loading: isLoading || undefined };

  const learners = innermost("learner");
  if (learners) return { ...reply, at: isCrash ? lineOf(learners, error) : undefined };
  const nearest = innermost("adapter", "host");
  if (!nearest || innermost("string") || (!isMeant && isMisfit(error, nearest))) return reply;
  const own = innermost("adapter");
  return { ...reply, adapter: true, at: own ? `${path.basename(own.file)}:${own.line}` : path.basename(adapter) };
}

/**
 * Its type and text, without this machine's folders.
 * @param {unknown} error
 * @returns {string}
 */
export function describe(error) {
  let text;
  try {
    text = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
  } catch {
    return "an object with no text";
  }
  if (!/[/\\]/.test(text)) return text;
  text = text.replace(/file:\/\/\/[^\s'"]+/g, asPath);
  // These go by name, since the pattern below would stop at a space in one.
  const folders = [SUBMISSION, HERE, path.dirname(adapter), process.env.HOME ?? process.env.USERPROFILE ?? ""];
  for (const folder of folders.filter(({ length }) => length > 1).sort((a, b) => b.length - a.length)) {
    const named = folder.replace(/[^\w/]/g, "\\$&");
    text = text.replace(new RegExp(`(?<![\\w.])${named}(?:([/\\\\])|(?![\\w-]))`, "g"), (_, slash) => (slash ? "" : "."));
  }
  return text.replace(/(?<![^\s'"(=])(?:[A-Za-z]:)?[/\\]+(?:[^\s'"/\\]+[/\\]+)+/g, "");
}

/**
 * A stack shows where an error was built, not where it was thrown, so a crash thrown again stays one.
 * @param {any} error
 * @param {Site[]} frames
 * @returns {boolean}
 */
function isDeliberate(error, [top]) {
  if (typeof error.stack !== "string") return true;
  if (error.failedImport || error.syscall) return false;
  // By name, to cover those of a `vm` context, but a learner's class may have such a name too.
  const isEngineType = ENGINE_ERRORS.includes(error.constructor?.name) && String(error.constructor).includes("[native code]");
  if (isEngineType && !built.has(error)) return false;
  return !top || !["host", "library"].includes(top.owner) || error.code === "ERR_ASSERTION";
}

/**
 * Whether the adapter crashed because the game is not what the assignment asks for.
 * @param {any} error
 * @param {Site} nearest
 * @returns {boolean}
 */
function isMisfit({ name, message, code, failedImport, path: unread }, nearest) {
  const missing = failedImport?.wanted ?? (code === "ENOENT" && unread);
  if (missing) return siteOf(missing, 0).owner === "learner";
  if (nearest.owner === "host") return false;
  if (code === "MODULE_NOT_FOUND" || /requested module '(?!node:|[^']*\btools(\.mjs)?')/.test(message)) return true;
  if (name !== "TypeError" || !WRONG_SHAPE.test(message)) return false;
  if (!absent || framesOf(absent.trace)[0]?.owner !== "adapter") return true;
  return !/undefined/.test(message) && !message.split(/\W+/).includes(absent.key);
}

/**
 * The line that did not parse or link. It never ran, so it has no frame.
 * @param {any} error
 * @returns {Site[]}
 */
function unloaded(error) {
  if (error.failedImport) return [siteOf(error.failedImport.importer, error.failedImport.line)];
  if (error.name !== "SyntaxError" || built.has(error)) return [];
  try {
    // Node knows where an ES module failed to parse, but writes it above the stack only when it leaves a script.
    vm.runInNewContext("throw error", { error }, { filename: "node:none" });
  } catch {
    // The same error.
  }
  const [, file, line] = /^(?:node:none:.*\n.*\n.*\n+)?(.+):(\d+)\n/.exec(error.stack) ?? [];
  return file ? [siteOf(file, Number(line))] : [];
}

/**
 * Innermost first.
 * @param {any} error
 * @returns {Site[]}
 */
function framesOf({ stack, message }) {
  // The message may quote another error's stack.
  const lines = typeof stack === "string" ? stack.replace(/\n/.test(message) ? message : "", "") : "";
  const frames = [...lines.matchAll(FRAME)].map((found) => siteOf(found[1] ?? found[3], Number(found[2] ?? found[4])));
  return frames.filter(({ file }) => file !== SELF);
}

/**
 * @param {string} name a path, a URL, or what a stack gives for code that has neither
 * @param {number} line
 * @returns {Site}
 */
function siteOf(name, line) {
  if (/^eval at |<anonymous>$/.test(name)) return { file: name, line, owner: "string" };
  if (/^(?!file:)\w\w+:/.test(name)) return { file: name, line, owner: "library" };
  const file = path.resolve(SUBMISSION, asPath(name));
  return { file, line, owner: ownerOf(file) };
}

/**
 * The submission and the adapter may each lie in the other's folder, hence the order.
 * @param {string} file
 * @returns {Owner}
 */
function ownerOf(file) {
  /** @type {(folder: string) => boolean} */
  const isIn = (folder) => file.startsWith(path.join(folder, path.sep)) && !file.includes(`${path.sep}node_modules${path.sep}`, folder.length - 1);
  if (file === adapter) return "adapter";
  if (HOST.includes(file)) return "host";
  if (isIn(SUBMISSION)) return "learner";
  return isIn(path.dirname(adapter)) ? "adapter" : "library";
}

/**
 * The loader and `script` add code after a file's last line, which the learner cannot look up.
 * @param {Site} site
 * @param {any} error
 * @returns {string | undefined}
 */
function lineOf({ file, line }, error) {
  const last = fs.existsSync(file) ? fs.readFileSync(file, "utf8").trimEnd().split(/\r\n?|\n/).length : line;
  if (line > last && error.name !== "SyntaxError") return undefined;
  return `${path.relative(SUBMISSION, file).replaceAll(path.sep, "/")}:${Math.min(line, last)}`;
}

/**
 * @param {string} name
 * @returns {string} the same, unless it is a file's URL
 */
function asPath(name) {
  try {
    return name.startsWith("file:") ? fileURLToPath(name) : name;
  } catch {
    return name.slice("file://".length);
  }
}

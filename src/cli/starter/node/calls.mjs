// Writes down the calls that the adapter makes to the learner's code, for the feedback.
// There is nothing here to edit.
//
// The adapter is given a proxy for each of the learner's functions, and for each object with methods
// that those return. The learner's own code never sees a proxy.

import { inspect } from "node:util";

const isRecording = Boolean(process.env.FLEETCHECK_CALLS);

/** @type {string[][]} each call, with what came of it */
const calls = [];

/**
 * Returns the calls that were made since the last time, if they are being recorded.
 * @param {unknown} [error] what the last call threw
 * @returns {string[][] | undefined}
 */
export function takeCalls(error) {
  if (error && calls.length) calls[calls.length - 1][1] = `// threw ${error}`;
  return isRecording ? calls.splice(0) : undefined;
}

/** @type {Map<unknown, {target: unknown, name: string}>} */
const proxies = new Map();
/** @type {Map<string, number>} */
export const nameCounts = new Map();

/** @type {(value: unknown) => unknown} */
const real = (value) => proxies.get(value)?.target ?? value;

/** @type {(value: unknown) => string} */
const text = (value) => proxies.get(value)?.name ?? inspect(value, { breakLength: Infinity, compact: true, depth: 2 });

/** @type {(value: any) => boolean} */
function hasMethods(value) {
  if (value === null || typeof value !== "object") return typeof value === "function";
  const kind = value.constructor;
  if (kind && kind !== Object) return Reflect.get(globalThis, kind.name) !== kind;
  return Object.values(Object.getOwnPropertyDescriptors(value)).some((field) => typeof field.value === "function");
}

/**
 * @param {string} called
 * @param {unknown[]} values
 * @param {(values: unknown[]) => unknown} call
 * @returns {unknown}
 */
function record(called, values, call) {
  const entry = [`${called}(${values.map(text).join(", ")})`, ""];
  calls.push(entry);
  const result = call(values.map(real));
  if (!hasMethods(result)) {
    if (result !== undefined) entry[1] = `// returned ${text(result)}`;
    return result;
  }
  const kind = called.split(/[ .]/).at(-1) ?? "";
  const number = (nameCounts.get(kind) ?? 0) + 1;
  nameCounts.set(kind, number);
  const name = number > 1 ? `${kind.toLowerCase()}${number}` : `my${kind.charAt(0).toUpperCase()}${kind.slice(1)}`;
  entry[0] = `const ${name} = ${entry[0]}`;
  return watched(result, name);
}

/**
 * @param {any} target
 * @param {string} name what the feedback calls it
 * @returns {any}
 */
export function watched(target, name) {
  if (!isRecording || !hasMethods(target)) return target;
  const proxy = new Proxy(target, {
    get(_, key) {
      const value = target[key];
      // A proxy must give a frozen field's own value.
      const field = Object.getOwnPropertyDescriptor(target, key);
      return field?.configurable === false && !field.writable ? value : watched(value, `${name}.${String(key)}`);
    },
    set: (_, key, value) => Reflect.set(target, key, real(value)),
    apply: (_, self, values) => record(name, values, (own) => Reflect.apply(target, real(self), own)),
    construct: (_, values) => Object(record(`new ${name}`, values, (own) => Reflect.construct(target, own))),
  });
  proxies.set(proxy, { target, name });
  return proxy;
}

// What an adapter may import. There is nothing here to edit.

import fs from "node:fs";
import vm from "node:vm";

import { watched } from "./calls.mjs";

/** Throw it where the game has no such action, or no way to take this input. */
export class Unsupported extends Error {}

export const transcript = { text: "" };

/** @type {{failure?: unknown}} what `script` last threw, which is a failure to load and no refusal */
export const lastScript = {};

/** @returns {string} what the game has printed during this request */
export function printed() {
  return transcript.text;
}

/**
 * The row and column, for an adapter that must compute with them. `row * 10 + col` would turn
 * (0,10) into (1,0), a fault that the game does not have, so anything off the board is unsupported.
 * @param {{row: unknown, col: unknown}} request
 * @param {{rows: number, cols: number}} board
 * @returns {[number, number]}
 */
export function onBoard({ row, col }, { rows, cols }) {
  /** @type {(value: unknown, count: number) => number} */
  const index = (value, count) => {
    if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value < count) return value;
    throw new Unsupported();
  };
  return [index(row, rows), index(col, cols)];
}

/**
 * Runs a page's script, which exports nothing. Each call runs it again from the start.
 * @param {string} file in the learner's folder
 * @param {string[]} names declared at its top level
 * @returns {Record<string, any>}
 */
export function script(file, ...names) {
  try {
    const declared = vm.compileFunction(`${fs.readFileSync(file, "utf8")}\n;return { ${names} };`, [], { filename: file })();
    return Object.fromEntries(names.map((name) => [name, watched(declared[name], name)]));
  } catch (error) {
    lastScript.failure = error;
    throw error;
  }
}

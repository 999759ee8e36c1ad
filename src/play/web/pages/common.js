// Every part of the page uses these requests, and these types of the server's replies.

import { byId } from "./elements.js";

const PATIENCE_MS = 15_000;

/**
 * @import {BoardView, Counters, Grid} from "./elements.js"
 * @typedef {Grid & {name: string, about: string, legend: string, two_players: boolean, may_end: boolean}} Sheet
 *
 * @typedef {object} Scene
 * @property {Sheet} fixture
 * @property {number} seat
 * @property {string} opponent
 * @property {string | null} strategy
 * @property {boolean} debug
 * @property {string | null} invitation
 * @property {string} phase
 * @property {number} turn
 * @property {string | null} ending
 * @property {string[]} remarks
 * @property {{what: string, by: number} | null} proposal
 * @property {Counters} counters
 * @property {BoardView} own
 * @property {BoardView} enemy
 */

/**
 * Sends a request, as a POST if there is a body. If the server refuses it, this throws the server's reason.
 * @param {string} route
 * @param {{token?: string, body?: object}} [parts]
 * @returns {Promise<Response>}
 */
export async function request(route, { token, body } = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  // Tasks run one after another, so a reply that never came would stop the page. An audit may take long.
  const signal = body instanceof Blob ? undefined : AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`/api/${route}`, { headers, signal, ...post }).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

let latest = Promise.resolve();
let isTroubleQuiet = false;

/**
 * Runs tasks one after another, so that replies are drawn in order, and shows what goes wrong.
 * @param {() => unknown} task
 * @param {{isQuiet?: boolean}} [options] A quiet task leaves an earlier error on the screen, unless that error came from a quiet task too.
 */
export function attempt(task, { isQuiet = false } = {}) {
  latest = latest.then(async () => {
    try {
      if (!isQuiet) byId("trouble").textContent = "";
      await task();
      if (isTroubleQuiet) byId("trouble").textContent = "";
      isTroubleQuiet = false;
    } catch (error) {
      isTroubleQuiet = isQuiet;
      byId("trouble").textContent = error instanceof Error ? error.message : String(error);
    }
  });
}

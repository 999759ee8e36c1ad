// Stepping through a trace that the server has audited.

import { Board } from "./board.js";
import { attempt, byId, element, request } from "./common.js";

/**
 * @import {BoardView, Counters, Sheet} from "./common.js"
 * @typedef {{caption: string, events: Record<string, unknown>[], phase: string, counters: Counters, boards: BoardView[]}} Frame
 * @typedef {{verdict: string, detail: string, stopped_in: number | null, runs: number, run: {name: string, fixture: Sheet} | null, steps: number, frames: Frame[]}} Review
 */

/** @type {Record<string, string>} */
const VERDICTS = { agrees: "✓ The audit agrees.", disagrees: "✕ The audit disagrees.", incomplete: "✕ The trace is incomplete." };

const [file, run, step] = ["trace-file", "run", "step"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
/** @type {Blob | undefined} */
let trace;

/** @param {Blob} next */
export function reviewNext(next) {
  [trace, run.value, file.value] = [next, "1", ""];
  location.hash = "review";
}

export async function openReview() {
  byId("review").hidden = false;
  file.onchange = () => {
    [trace, run.value] = [file.files?.[0], "1"];
    attempt(() => load(true));
  };
  run.onchange = () => run.reportValidity() && run.value && attempt(() => load(false));
  await load(true);
}

/**
 * @param {boolean} seeksTrouble whether to turn to the run in which the audit stopped
 * @returns {Promise<void>}
 */
async function load(seeksTrouble) {
  // An old verdict must not stand beside a new file.
  byId("verdict").hidden = byId("replay").hidden = true;
  byId("run-choice").hidden ||= seeksTrouble;
  if (!trace) return;
  /** @type {Review} */
  const review = await (await request(`review?run=${run.value}`, { body: trace })).json();
  const hasTrouble = review.stopped_in === run.valueAsNumber;
  if (seeksTrouble && review.stopped_in && !hasTrouble) {
    run.value = String(review.stopped_in);
    return load(false);
  }
  Object.assign(byId("verdict"), { hidden: false, className: `status ${review.verdict}`, textContent: `${VERDICTS[review.verdict]} ${review.detail}` });
  byId("run-choice").hidden = review.runs < 2;
  byId("runs").textContent = `of ${review.runs}${review.verdict === "disagrees" ? " audited" : ""}`;
  run.max = String(review.runs);
  if (!review.run) return;

  const { name, fixture } = review.run;
  const boards = ["first-fleet", "second-fleet"].map((id) => new Board(byId(id), fixture));
  const last = review.frames.length - 1;
  const cut = last < review.steps ? ` (only the first ${last} can be shown)` : "";
  const draw = () => {
    const frame = review.frames[step.valueAsNumber];
    byId("caption").textContent = `${name}, step ${step.value} of ${review.steps}${cut}, ${frame.phase}. ${frame.caption}`;
    boards.forEach((board, index) => board.draw(fixture.two_players ? `Player ${index + 1}'s fleet` : "The fleet", frame.boards[index]));
    drawLedger(frame);
  };
  Object.assign(step, { max: last, value: hasTrouble ? last : 0, oninput: draw });
  for (const [id, by] of Object.entries({ back: -1, forward: 1 })) {
    byId(id).onclick = () => {
      step.valueAsNumber += by;
      draw();
    };
  }
  byId("first-fleet").hidden = !fixture.two_players;
  byId("replay").hidden = false;
  draw();
}

/** @param {Frame} frame */
function drawLedger({ events, counters }) {
  /** @type {(fields: object) => string} */
  const details = (fields) => Object.entries(fields).map(([key, value]) => ` ${key} ${Array.isArray(value) ? `(${value})` : value}`).join(",");
  byId("events").replaceChildren(...events.map(({ event, ...fields }) => element("li", "", element("b", "", String(event)), details(fields))));
  const header = element("tr", "", element("td", ""), ...counters.map((_, index) => element("th", "", `P${index + 1}`)));
  const rows = counters[0].map(([name], row) => element("tr", "", element("th", "", name), ...counters.map((own) => element("td", "", String(own[row][1])))));
  byId("counters").replaceChildren(header, ...rows);
}

// This module sends a trace or a list of shots to be audited, and shows the answer in the viewer.

import { attempt, request } from "./common.js";
import { byId } from "./elements.js";
import { Viewer } from "./viewer.js";

const [picker, silent] = ["trace-file", "silent-sinking"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const fixtures = /** @type {HTMLSelectElement} */ (byId("list-fixture"));
/** @type {File | undefined} This is a copy in memory of the chosen file. */
let chosen;
let shown = new AbortController();

/** @param {Blob} trace */
export function reviewNext(trace) {
  chosen = new File([trace], "game.jsonl");
  location.hash = "review";
}

/** @param {AbortSignal} signal It aborts when the reviewer leaves. */
export async function openReview(signal) {
  /** @type {{list_fixtures: string[]}} */
  const { list_fixtures } = await (await request("options")).json();
  const earlier = fixtures.value;
  fixtures.replaceChildren(new Option("none", ""), ...list_fixtures.map((name) => new Option(name, name, false, name === earlier)));
  fixtures.onchange = silent.onchange = () => attempt(audit);
  picker.onchange = () => attempt(read);
  signal.addEventListener("abort", () => shown.abort());
  byId("review").hidden = false;
  await audit();
}

async function read() {
  const file = picker.files?.[0];
  if (!file) return;
  // The picker is emptied, because otherwise choosing the same file again would not count as a change.
  [chosen, picker.value] = [undefined, ""];
  await audit();
  const bytes = await file.arrayBuffer().catch((error) => {
    throw new Error(`${file.name} cannot be read. It may have been moved, deleted or changed: ${error.message}`);
  });
  chosen = new File([bytes], file.name);
  // A shared address names a step of the first file only, so it is dropped for a later file.
  if (byId("viewer").firstChild) history.replaceState(null, "", "#review");
  await audit();
}

async function audit() {
  // An old verdict must not stand beside a new file.
  shown.abort();
  byId("viewer").hidden = true;
  if (!chosen) return;
  const query = new URLSearchParams({ name: chosen.name, fixture: fixtures.value, silent_sinking: String(silent.checked) });
  const view = await (await request(`view?${query}`, { body: chosen })).json();
  shown = new AbortController();
  byId("viewer").hidden = false;
  new Viewer(byId("viewer"), { ...view, summary: `${view.title}: ${view.summary}` }, "review/", shown.signal);
}

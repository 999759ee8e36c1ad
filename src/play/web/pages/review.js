// This module sends a trace or a list of shots to be audited, and shows the answer in the viewer.

import { attempt, request } from "./common.js";
import { byId } from "./elements.js";
import { Viewer } from "./viewer.js";

const [picker, silent, anyFleet, pasted] = ["trace-file", "silent-sinking", "any-fleet", "pasted"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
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
  /** @type {{list_fixtures: {name: string, is_placed: boolean}[]}} */
  const { list_fixtures } = await (await request("options")).json();
  const earlier = fixtures.value;
  const options = list_fixtures.map(({ name, is_placed }) => new Option(`${name} (${is_placed ? "placed ships" : "any fleet"})`, name, false, name === earlier));
  fixtures.replaceChildren(new Option("none", ""), ...options);
  fixtures.onchange = silent.onchange = anyFleet.onchange = () => attempt(audit);
  picker.onchange = () => attempt(read);
  byId("audit-pasted").onclick = () => attempt(readPasted);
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
  await audit();
}

function readPasted() {
  chosen = new File([pasted.value], "The pasted shot list");
  return audit();
}

async function audit() {
  // An old verdict must not stand beside a new file.
  shown.abort();
  byId("viewer").hidden = true;
  if (!chosen) return;
  // A shared address names a step of the first audit only. A later audit opens on its own bad line.
  if (byId("viewer").firstChild) history.replaceState(null, "", "#review");
  const query = new URLSearchParams({ name: chosen.name, fixture: fixtures.value, silent_sinking: String(silent.checked), any_fleet: String(anyFleet.checked) });
  byId("loading").textContent = `Auditing ${chosen.name}…`;
  const reply = request(`view?${query}`, { body: chosen }).then((response) => response.json());
  const view = await reply.finally(() => (byId("loading").textContent = ""));
  shown = new AbortController();
  byId("paste").toggleAttribute("open", false);
  byId("viewer").hidden = false;
  new Viewer(byId("viewer"), { ...view, summary: `${view.title}: ${view.summary}` }, "review/", shown.signal);
}

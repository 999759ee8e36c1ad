// This module chooses the screen from the address. A seat's token is kept there, so a reload resumes its game.

import { attempt, request } from "./common.js";
import { guardAgainstDoubleClicks } from "./double-click.js";
import { byId } from "./elements.js";
import { openGame } from "./game.js";
import { openReview } from "./review.js";

let leaving = new AbortController();

async function route() {
  const [screen, ...rest] = location.hash.slice(1).split("/");
  leaving.abort();
  leaving = new AbortController();
  for (const id of ["menu", "game", "review"]) byId(id).hidden = true;
  if (screen === "play") await openGame(rest, leaving.signal);
  else if (screen === "review") await openReview(leaving.signal);
  else if (screen === "join") location.replace(await seatFrom("join", { invitation: rest[0] }));
  else await openMenu();
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<string>} the address of the seats that the server hands out
 */
async function seatFrom(route, body) {
  const { tokens } = await (await request(route, { body })).json();
  return `#play/${tokens.join("/")}`;
}

async function openMenu() {
  /** @type {{fixtures: {name: string, rules: string, about: string, two_players: boolean}[], strategies: string[]}} */
  const { fixtures, strategies } = await (await request("options")).json();
  const menu = /** @type {HTMLFormElement} */ (byId("menu"));
  const { fixture, opponent, strategy, shuffle, debug } = menu;
  fixture.replaceChildren(...fixtures.map(({ name, rules }) => new Option(`${name} (${rules})`, name)));
  fixture.value = (fixtures.find(({ two_players }) => two_players) ?? fixtures[0]).name;
  strategy.replaceChildren(...strategies.map((name) => new Option(name, name, name === "best", name === "best")));
  const hasTwo = () => fixtures[fixture.selectedIndex].two_players;
  const showChoices = () => {
    byId("about").textContent = fixtures[fixture.selectedIndex].about;
    byId("opponent-choice").hidden = !hasTwo();
    byId("strategy-choice").hidden = !hasTwo() || opponent.value !== "computer";
    byId("shuffle-choice").hidden = hasTwo();
  };
  menu.onchange = showChoices;
  menu.onsubmit = (event) => {
    event.preventDefault();
    const terms = hasTwo() ? { opponent: opponent.value, strategy: strategy.value } : { shuffle: shuffle.checked };
    attempt(async () => location.assign(await seatFrom("games", { fixture: fixture.value, debug: debug.checked, ...terms })));
  };
  showChoices();
  menu.hidden = false;
}

guardAgainstDoubleClicks();
addEventListener("hashchange", () => attempt(route));
attempt(route);

// This module runs a game in progress. It draws what a seat sees, and sends what its player does.

import { Board } from "./board.js";
import { attempt, request } from "./common.js";
import { byId } from "./elements.js";
import { ShipPicker } from "./ship-picker.js";
import { reviewNext } from "./review.js";

/** @import {Scene} from "./common.js" */

const POLL_EVERY_MS = 400;
/** This is often enough that the server does not treat the game as abandoned. */
const KEEP_ALIVE_EVERY_MS = 60_000;
/** @type {Record<string, string>} */
const PROPOSALS = { end: "end the game on points", reset: "reset the game", rematch: "start a rematch" };

/**
 * @param {string[]} tokens There is one token for each seat that plays on this screen.
 * @param {AbortSignal} signal It aborts when the player leaves.
 */
export async function openGame(tokens, signal) {
  const scene = await (await request("game", { token: tokens[0] })).json();
  if (!signal.aborted) await new Game(tokens, scene, signal).begin();
}

/** @type {(scene: Scene) => boolean} */
const hasSecrets = ({ phase, own }) => phase !== "setup-p1" || own.ships.some(({ at }) => at);

class Game {
  /** This is the index in `tokens` of the player who is looking at the screen. */
  looking = 0;
  isCovered = false;

  /**
   * @param {string[]} tokens
   * @param {Scene} scene
   * @param {AbortSignal} signal
   */
  constructor(tokens, scene, signal) {
    this.tokens = tokens;
    this.scene = scene;
    this.signal = signal;
    this.own = new Board(byId("own"), scene.fixture);
    this.enemy = new Board(byId("enemy"), scene.fixture);
    this.enemy.onChoose = (cell, isAgain) => isAgain || this.isCovered || this.send("game/actions", { attack: this.enemy.name(cell) });
    /** @type {(id: string) => Promise<any>} */
    const placements = async (id) => (await this.get(`game/berths?ship=${encodeURIComponent(id)}`)).json();
    this.picker = new ShipPicker(this.own, { placements, place: (place) => this.send("game/actions", { place }) }, signal);
  }

  async begin() {
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      random: () => this.send("game/random", {}),
      ready: () => this.send("game/actions", { ready: true }),
      agree: () => this.scene.proposal && this.propose(this.scene.proposal.what, this.answerer()),
      decline: () => this.send("game/decline", {}, this.answerer()),
      uncover: () => attempt(() => this.uncover()),
      "save-trace": () => attempt(() => this.save("trace", "game.jsonl")),
      "save-scenario": () => attempt(() => this.save("scenario", "game.yaml")),
      "review-game": () => attempt(async () => reviewNext(await (await this.get("game/trace")).blob())),
    };
    for (const what of Object.keys(PROPOSALS)) buttons[what] = () => this.isSure(what) && this.propose(what, this.looking);
    for (const [id, onclick] of Object.entries(buttons)) byId(id).onclick = onclick;
    const poll = setInterval(() => attempt(() => this.refresh(), { isQuiet: true }), this.scene.opponent === "second-tab" ? POLL_EVERY_MS : KEEP_ALIVE_EVERY_MS);
    this.signal.addEventListener("abort", () => clearInterval(poll));
    // After a reload nobody knows who is at the screen.
    await this.receive(this.scene, hasSecrets(this.scene));
  }

  /** Returns the index of the token that answers a proposal. On one screen that is the other player's token, whoever is looking. */
  answerer() {
    return this.tokens.length > 1 && this.scene.proposal ? 2 - this.scene.proposal.by : this.looking;
  }

  /** @type {(route: string) => Promise<Response>} */
  get = (route) => request(route, { token: this.tokens[this.looking] });

  /**
   * @param {string} route
   * @param {object} body
   * @param {number} sender
   */
  send(route, body, sender = this.looking) {
    if (!("place" in body)) this.picker.putDown();
    attempt(async () => {
      const response = await request(route, { token: this.tokens[sender], body });
      await this.receive(await (sender === this.looking ? response : await this.get("game")).json());
    });
  }

  /**
   * @param {string} what
   * @param {number} sender
   */
  propose(what, sender) {
    if (what === "rematch") this.send("game/rematch", {}, sender);
    else this.send("game/actions", { [what]: true }, sender);
  }

  /**
   * Asks before a game is thrown away, unless the other player will be asked anyway.
   * @param {string} what
   * @returns {boolean}
   */
  isSure(what) {
    const { ending, opponent } = this.scene;
    const isAskedAnyway = opponent === "second-tab" || (opponent === "same-screen" && what === "end");
    if (isAskedAnyway || (ending && what === "rematch")) return true;
    return confirm(`${ending ? "Clear" : "Give up"} this game, and ${PROPOSALS[what]}?`);
  }

  async refresh() {
    const scene = await (await this.get("game")).json();
    if (JSON.stringify(scene) === JSON.stringify(this.scene)) return;
    byId("trouble").textContent = "";
    await this.receive(scene);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} mustCover
   */
  async receive(scene, mustCover = false) {
    // Once a fleet is covered, only `uncover` shows it. After the end, or to answer a request, both players are at the screen.
    mustCover ||= this.isCovered || scene.proposal !== null || (this.scene.ending !== null && hasSecrets(scene));
    this.scene = scene;
    const mustPass = this.tokens.length > 1 && !scene.ending && (mustCover || scene.turn !== scene.seat);
    if (mustPass && scene.debug) return this.uncover();
    this.isCovered = mustPass;
    this.draw();
  }

  async uncover() {
    this.looking = this.scene.turn - 1;
    this.scene = await (await this.get("game")).json();
    this.isCovered = false;
    for (const board of [this.own, this.enemy]) board.view = { marks: [], ships: [] };
    this.draw();
  }

  /**
   * @param {string} what
   * @param {string} download
   */
  async save(what, download) {
    const href = URL.createObjectURL(await (await this.get(`game/${what}`)).blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  draw() {
    if (this.signal.aborted) return;
    const { scene, isCovered } = this;
    const [isSetup, isMine, isOver] = [scene.phase.startsWith("setup"), scene.turn === scene.seat, scene.ending !== null];
    const nothing = { marks: [], ships: [] };
    const isShared = isOver && this.tokens.length > 1;
    this.own.draw(isShared ? `Player ${scene.seat}'s fleet` : "Your fleet", isCovered ? nothing : scene.own);
    // A player's shots are no secret from the player that they fell on.
    const revealed = isShared ? `Player ${3 - scene.seat}'s fleet` : "The enemy's fleet";
    this.enemy.draw(isOver ? revealed : isCovered ? `Player ${scene.seat}'s shots` : "Your shots at the enemy", scene.enemy);
    this.enemy.root.classList.toggle("live", isMine && !isSetup && !isOver && !isCovered);
    this.picker.draw(isSetup && isMine && !isCovered);
    const mayDownload = isOver || scene.debug;
    const shown = {
      game: true,
      scores: !isSetup,
      "hand-over": isCovered,
      own: scene.fixture.two_players && !isCovered,
      enemy: !isSetup || scene.debug,
      invitation: scene.invitation !== null,
      proposal: scene.proposal !== null,
      agree: !this.isAsking(),
      end: scene.fixture.may_end && scene.phase === "playing",
      "save-trace": mayDownload,
      "save-scenario": mayDownload,
      "review-game": mayDownload,
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    byId("game").classList.toggle("setup", isSetup);
    byId("rematch").classList.toggle("main", isOver);
    this.drawWords();
    // The focus must not go to the uncover button or to a cell, because a second Enter would press it.
    if (isCovered) byId("hand-over").focus({ preventScroll: true });
    else if (document.activeElement?.checkVisibility() === false) (isSetup ? this.own : this.enemy).sea.focus({ preventScroll: true });
  }

  isAsking() {
    return this.tokens.length === 1 && this.scene.proposal?.by === this.scene.seat;
  }

  drawWords() {
    const { scene } = this;
    /** @type {(number: number) => string} */
    const player = (number) => (number === 2 && scene.strategy ? "Computer" : `Player ${number}`);
    /** @type {(number: number) => string} */
    const named = (number) => player(number) + (number === scene.seat && !this.isCovered ? " (you)" : "");
    const doing = `${named(scene.turn)} to ${scene.phase === "playing" ? "shoot" : "place ships"}.`;
    const winner = scene.ending?.replace(/Player (\d)/, (_, number) => named(Number(number)));
    byId("headline").textContent = winner ? `${winner}.` : scene.fixture.two_players ? doing : "Choose a cell to shoot.";
    byId("legend").textContent = `${scene.fixture.about} ${scene.fixture.legend}`;
    byId("remarks").textContent = this.isCovered && scene.phase.startsWith("setup") ? "" : scene.remarks.join(" ");
    const scores = scene.counters.map((counters) => counters.map((pair) => pair.join(" ")).join(", "));
    byId("scores").textContent = scores.length > 1 ? scores.map((text, index) => `${player(index + 1)}: ${text}.`).join(" ") : scores[0];
    byId("uncover").textContent = `I am player ${scene.turn}: show my boards`;
    const link = `${location.origin}/#join/${scene.invitation}`;
    Object.assign(byId("invitation").children[0], { href: link, textContent: link });
    if (!scene.proposal) return;
    const { by, what } = scene.proposal;
    byId("proposal").children[0].textContent = `Player ${by} asks to ${PROPOSALS[what]}. Player ${3 - by} must agree, or decline.`;
    byId("decline").textContent = this.isAsking() ? "Withdraw" : "Decline";
  }
}

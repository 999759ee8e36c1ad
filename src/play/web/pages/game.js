// This module runs a game in progress. It draws what a seat sees, and sends what its player does.

import { Board } from "./board.js";
import { attempt, request } from "./common.js";
import { byId } from "./elements.js";
import { ShipPicker } from "./ship-picker.js";
import { reviewNext } from "./review.js";

/** @import {Scene} from "./common.js" */

const POLL_EVERY_MS = 400;
/** A second quick tap must not uncover the next player's fleet, wherever it lands. */
const UNCOVER_AFTER_MS = 700;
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
  handedOverAt = -Infinity;
  /** A reply was lost, so the server may be ahead of this page. */
  isStale = false;
  isAnswering = false;
  lastPoll = Date.now();
  /** This names the part of the game that was drawn last. */
  stage = "";

  /**
   * @param {string[]} tokens
   * @param {Scene} scene
   * @param {AbortSignal} signal
   */
  constructor(tokens, scene, signal) {
    this.tokens = tokens;
    this.scene = scene;
    this.signal = signal;
    this.controls = this.newControls();
  }

  /**
   * A board remembers its tab stop, and a picker the way that it was turned. Either could give a fleet
   * away, so they are all made anew whenever the screen changes hands.
   */
  newControls() {
    const [own, enemy] = ["own", "enemy"].map((id) => new Board(byId(id), this.scene.fixture));
    enemy.onChoose = (cell, isAgain) => isAgain || this.isCovered || this.send("game/actions", { attack: enemy.name(cell) });
    /** @type {(id: string) => Promise<any>} */
    const placements = async (id) => (await this.get(`game/berths?ship=${encodeURIComponent(id)}`)).json();
    const inUse = new AbortController();
    const server = { placements, place: (/** @type {object} */ place) => this.send("game/actions", { place }) };
    return { own, enemy, picker: new ShipPicker(own, server, AbortSignal.any([this.signal, inUse.signal])), inUse };
  }

  changeHands() {
    this.controls.picker.draw(false);
    this.controls.inUse.abort();
    this.controls = this.newControls();
  }

  async begin() {
    /** @type {Record<string, (event: MouseEvent) => unknown>} */
    const buttons = {
      random: () => this.send("game/random", {}),
      ready: () => this.send("game/actions", { ready: true }),
      agree: () => this.answer("game/agree", false),
      decline: () => this.answer("game/decline", false),
      withdraw: () => this.answer("game/decline", true),
      // A click that comes from the keyboard has no count, and is no slip of the finger.
      uncover: ({ detail }) => (detail > 0 && performance.now() - this.handedOverAt < UNCOVER_AFTER_MS) || attempt(() => this.uncover()),
      "save-trace": () => attempt(() => this.save("trace", "game.jsonl")),
      "save-scenario": () => attempt(() => this.save("scenario", "game.yaml")),
      "review-game": () => attempt(async () => reviewNext(await (await this.get("game/trace")).blob())),
    };
    for (const what of Object.keys(PROPOSALS)) buttons[what] = () => this.isSure(what) && this.propose(what);
    for (const [id, onclick] of Object.entries(buttons)) byId(id).onclick = onclick;
    const poll = setInterval(() => this.poll(), POLL_EVERY_MS);
    this.signal.addEventListener("abort", () => clearInterval(poll));
    // After a reload nobody knows who is at the screen.
    await this.receive(this.scene, hasSecrets(this.scene));
  }

  poll() {
    const isDue = this.isStale || this.scene.opponent === "second-tab" || Date.now() - this.lastPoll > KEEP_ALIVE_EVERY_MS;
    if (!isDue || this.lastPoll === Infinity) return;
    // No other poll is due until this one is over.
    this.lastPoll = Infinity;
    attempt(() => this.refresh().finally(() => (this.lastPoll = Date.now())), { isQuiet: true });
  }

  /**
   * On one screen, the answer is sent as the player whom it belongs to, whoever is looking.
   * @param {string} route
   * @param {boolean} isByAsker
   */
  answer(route, isByAsker) {
    const { proposal } = this.scene;
    if (!proposal || this.isAnswering) return;
    this.isAnswering = true;
    const seat = isByAsker ? proposal.by : 3 - proposal.by;
    this.send(route, {}, this.tokens.length > 1 ? seat - 1 : 0);
    attempt(() => (this.isAnswering = false), { isQuiet: true });
  }

  /** @type {(route: string) => Promise<Response>} */
  get = (route) => request(route, { token: this.tokens[this.looking] });

  /**
   * @param {string} route
   * @param {object} body
   * @param {number} sender
   */
  send(route, body, sender = this.looking) {
    if (!("place" in body)) this.controls.picker.putDown();
    attempt(async () => {
      this.isStale = true;
      const response = await request(route, { token: this.tokens[sender], body });
      await this.receive(await (sender === this.looking ? response : await this.get("game")).json());
      this.isStale = false;
    });
  }

  /**
   * A covered screen is with the player whose turn it is, so the request is theirs.
   * @param {string} what
   */
  propose(what) {
    const sender = this.isCovered ? this.scene.turn - 1 : this.looking;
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
    this.isStale = false;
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
    if (mustPass && !this.isCovered && this.stage !== "") {
      this.changeHands();
      this.handedOverAt = performance.now();
    }
    this.isCovered = mustPass;
    this.draw();
  }

  async uncover() {
    this.looking = this.scene.turn - 1;
    this.scene = await (await this.get("game")).json();
    this.isCovered = false;
    this.changeHands();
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
    const { own, enemy, picker } = this.controls;
    const [isSetup, isMine, isOver] = [scene.phase.startsWith("setup"), scene.turn === scene.seat, scene.ending !== null];
    const nothing = { marks: [], ships: [] };
    const isShared = isOver && this.tokens.length > 1;
    own.draw(isShared ? `Player ${scene.seat}'s fleet` : "Your fleet", isCovered ? nothing : scene.own);
    // A player's shots are no secret from the player that they fell on.
    const revealed = isShared ? `Player ${3 - scene.seat}'s fleet` : "The enemy's fleet";
    enemy.draw(isOver ? revealed : isCovered ? `Player ${scene.seat}'s shots` : "Your shots at the enemy", scene.enemy);
    enemy.root.classList.toggle("live", isMine && !isSetup && !isOver && !isCovered);
    picker.draw(isSetup && isMine && !isCovered);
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
      decline: !this.isAsking(),
      withdraw: this.isAsking() || this.tokens.length > 1,
      end: scene.fixture.may_end && scene.phase === "playing",
      "save-trace": mayDownload,
      "save-scenario": mayDownload,
      "review-game": mayDownload,
    };
    for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
    byId("game").classList.toggle("setup", isSetup);
    byId("rematch").classList.toggle("main", isOver);
    this.drawWords();
    // While a request is open, both players are at the screen.
    byId("uncover").toggleAttribute("disabled", scene.proposal !== null);
    // The focus must not go to the uncover button or to a cell, because a second Enter would press it.
    if (isCovered) byId("hand-over").focus({ preventScroll: true });
    else if (document.activeElement?.checkVisibility() === false) (isSetup ? own : enemy).sea.focus({ preventScroll: true });
    this.showWhatComesNext();
  }

  /** On a phone the player may have scrolled down, and the status line says what to do now. */
  showWhatComesNext() {
    const stage = String([this.scene.phase, this.scene.seat, this.isCovered]);
    const status = byId("status");
    if (stage !== this.stage && status.getBoundingClientRect().top < 0) status.scrollIntoView();
    this.stage = stage;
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
  }
}

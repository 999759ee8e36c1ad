// An example submission: you and the computer take turns to shoot.

import { Fleet, SIZE, randomBelow } from "./fleet.js";

const THINKING_MS = 1000;
const CELLS = [...Array(SIZE * SIZE).keys()];

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let [own, enemy] = [new Fleet(), new Fleet()];
let isYourTurn = false;
let thinking = 0;

/** @param {string} message */
function show(message) {
  byId("message").textContent = message;
  for (const cell of CELLS) {
    byId("own").children[cell].className = own.mark(cell) || (own.shipAt(cell) ? "ship" : "");
    byId("enemy").children[cell].className = enemy.mark(cell);
  }
}

/** @param {number} cell */
function attack(cell) {
  if (!isYourTurn) return;
  if (enemy.shots.has(cell)) return show("You have already shot there.");
  enemy.shots.add(cell);
  isYourTurn = false;
  if (enemy.isSunk()) return show("You win!");
  show(`Your shot: ${enemy.mark(cell)}.`);
  thinking = window.setTimeout(reply, THINKING_MS);
}

function reply() {
  const open = CELLS.filter((cell) => !own.shots.has(cell));
  const cell = open[randomBelow(open.length)];
  own.shots.add(cell);
  isYourTurn = !own.isSunk();
  show(`The computer's shot: ${own.mark(cell)}. ${isYourTurn ? "Your turn." : "You lose."}`);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  isYourTurn = isPlaying;
  [byId("play").hidden, byId("again").hidden] = [isPlaying, !isPlaying];
  show(isPlaying ? "Your turn." : "Press Play.");
}

for (const id of ["own", "enemy"]) {
  for (const cell of CELLS) {
    const button = byId(id).appendChild(document.createElement("button"));
    Object.assign(button.dataset, { row: Math.floor(cell / SIZE), col: cell % SIZE });
    if (id === "enemy") button.addEventListener("click", () => attack(cell));
    else button.disabled = true;
  }
}
byId("play").addEventListener("click", () => setPlaying(true));
byId("again").addEventListener("click", () => {
  clearTimeout(thinking);
  [own, enemy] = [new Fleet(), new Fleet()];
  setPlaying(false);
});
setPlaying(false);

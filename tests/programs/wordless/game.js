// `way` says how ships are placed, and `fault` names a fault. The page restarts by itself after the end.
/* global way, fault */

const byId = (id) => document.getElementById(id);
const make = (tag, parent, fields) => byId(parent).appendChild(Object.assign(document.createElement(tag), fields));
const [own, enemy] = ["own", "enemy"].map((id) => Array.from({ length: 25 }, () => make("div", id)));
const firstRow = Math.floor(Math.random() * 4);
const fleet = [3, 2].map((length, index) => {
  const start = (firstRow + index) * 5 + Math.floor(Math.random() * (6 - length));
  return { cells: Array.from({ length }, (_, step) => start + step), entry: make("li", "afloat", { textContent: "ship" }) };
});
const shots = new Set();
let [placed, replies, isTurned, isPlaying, held] = [0, 0, false, false, null];

function place(index) {
  // The first cell is taken, so that a ship has to be tried again elsewhere.
  if (index === 0 || placed === 2 || (way !== "click" && !held)) return;
  own[index].style.background = "grey";
  held?.remove();
  [held, placed] = [null, placed + 1];
}

for (let count = 0; count < 2 && way !== "click"; count++) {
  const ship = make("div", "dock", { className: "ship", draggable: way === "html5" });
  ship[way === "html5" ? "ondragstart" : "onpointerdown"] = () => void (held = ship);
}
own.forEach((cell, index) => {
  cell.ondragover = (event) => event.preventDefault();
  cell[{ html5: "ondrop", pointer: "onpointerup", click: "onclick" }[way]] = () => place(index);
});
addEventListener("keydown", (event) => (isTurned ||= event.keyCode === 82));
document.querySelector("button").onclick = () => (isPlaying = placed === 2 && isTurned && byId("level").value === "1");

function end(side) {
  isPlaying = false;
  byId(side).hidden = false;
  setTimeout(() => location.reload(), 3000);
}

enemy.forEach((cell, index) => {
  cell.onclick = () => {
    if (!isPlaying || (shots.has(index) && fault !== "costly-repeat")) return;
    shots.add(index);
    const struck = fleet.find(({ cells }) => cells.includes(index));
    if (struck) cell.textContent = "💥";
    else cell.style.background = "#00f";
    if (struck && (fault === "early-list" || struck.cells.every((it) => shots.has(it)))) struck.entry.style.textDecoration = "line-through";
    if (fleet.every(({ cells }) => cells.every((it) => shots.has(it)))) return end("left");
    own[replies++].textContent = "*";
    if (replies === 18) end("right");
  };
});

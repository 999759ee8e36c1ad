// Every cell that is shot gets the class `hit`. The enemy's board is the first, and a sinking shows only as a count.
const FAULT = "none";
const find = (selector) => document.querySelector(selector);
const [enemy, own] = document.querySelectorAll(".sea");
const upTo = (count) => Math.floor(Math.random() * count);
let fleet, shots, replies;

function begin() {
  const first = upTo(3);
  fleet = [3, 2].map((length, place) => {
    const start = (first + 2 * place) * 5 + upTo(6 - length);
    return Array.from({ length }, (_, step) => start + step);
  });
  [shots, replies] = [new Set(), 0];
  for (const sea of [enemy, own]) sea.replaceChildren(...Array.from({ length: 25 }, () => document.createElement("div")));
  for (const index of fleet.flat()) enemy.children[index].className = "deep";
  find("#left").textContent = "Afloat: 2";
  [find("#menu").hidden, find("main").hidden, find("#end").hidden] = [true, false, true];
}

function finish(words) {
  find("#end b").textContent = words;
  find("#end").hidden = false;
}

enemy.addEventListener("click", ({ target }) => {
  const index = [...enemy.children].indexOf(target);
  if (index < 0 || !find("#end").hidden || (shots.has(index) && FAULT !== "costly-repeat")) return;
  shots.add(index);
  target.classList.add("hit");
  const afloat = fleet.filter((ship) => !ship.every((cell) => shots.has(cell))).length;
  find("#left").textContent = `Afloat: ${afloat}`;
  if (afloat === 0) return finish("Hurrax");
  setTimeout(() => {
    own.children[replies++].classList.add("hit");
    if (replies > 15 + upTo(6)) finish("Oweh");
  }, 700);
});
find("#go").addEventListener("click", () => find("#name").value && begin());
find("#end button").addEventListener("click", begin);

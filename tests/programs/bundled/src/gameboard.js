// As for a bundler: an undeclared ES module with page code in it. The board is fixed and takes x
// before y. An attack returns nothing, a ship counts its hits, and nothing ends the game.
import "./style.css";
import Ship from "./ship";

const status = document.querySelector("#status");

export default function Gameboard() {
  const grid = Array.from({ length: 10 }, () => Array(10).fill(null));
  const [ships, missed] = [[], []];
  return {
    ships,
    missed,
    place(length, x, y, isVertical) {
      ships.push(new Ship(length));
      for (let step = 0; step < length; step++) grid[y + step * isVertical][x + step * !isVertical] = ships.at(-1);
    },
    receiveAttack(x, y) {
      if (missed.includes(`${x},${y}`)) throw new Error("You already missed there");
      if (grid[y][x]) grid[y][x].hit();
      else missed.push(`${x},${y}`);
      status.textContent = "Fired";
      process.stdout.write("fired, with no line end");
    },
  };
}

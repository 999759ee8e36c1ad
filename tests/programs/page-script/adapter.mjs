import { printed, script } from "../adapter/tools.mjs";

export function start({ ships }) {
  const game = script("game.js", "addShip", "shoot");
  for (const { cells } of ships) game.addShip(cells);
  return game;
}

export function attack(game, { row, col }) {
  game.shoot(row, col);
  return printed().includes("hit") ? ["hit", "sunk"] : "miss";
}

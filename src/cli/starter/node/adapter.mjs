// Connects a learner's game to fleetcheck. Edit this file to fit your assignment.
// `submission/` is the learner's folder. As it stands, this adapter fits example/battleship.js.

import { Gameboard } from "submission/battleship";

// export const rules = ["hunt", "duel"];       // The default is only hunt.
// export const size = { rows: 10, cols: 10 };  // Use this if the board always has one size.

/**
 * Returns a new game. If the learner's code throws, it has refused the fleet. Rows and columns count from 0.
 * @param {{board: {rows: number, cols: number}, ships: {id: string, length: number, cells: number[][], at: number[], orientation: string}[]}} request
 * @returns {any}
 */
export function start({ board, ships }) {
  const game = new Gameboard(board.rows, board.cols);
  for (const { id, length, at, orientation } of ships) game.place(id, length, at[0], at[1], orientation === "vertical");
  return game;
}

/**
 * Returns a result such as "hit", several possible results, an object of `expect` keys, or nothing.
 * Pass bad input on as it is. If you must compute with it, use `onBoard` from tools.mjs.
 * @param {any} game
 * @param {{row: unknown, col: unknown, text: string}} request
 * @returns {unknown}
 */
export function attack(game, { row, col }) {
  return game.receiveAttack(row, col);
}

/**
 * Returns any `expect` keys that the game can show. This function is optional. `state` is compared for `unchanged`,
 * so leave out whatever a rejected attack may change, such as a last message.
 * @param {any} game
 * @returns {object}
 */
export function observe(game) {
  return { shots: game.shots.size, phase: game.allSunk() ? "finished" : "playing", state: [game.ships, game.shots] };
}

// Add reset, tick, place, ready or end only if the learner's game has them. Each works like attack.
// A reset that builds a new game here would test this file and nothing else.

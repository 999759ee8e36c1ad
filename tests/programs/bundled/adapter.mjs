import Gameboard from "submission/src/gameboard";

export const size = { rows: 10, cols: 10 };

export function start({ ships }) {
  const board = Gameboard();
  for (const { length, at, orientation } of ships) board.place(length, at[1], at[0], orientation === "vertical");
  return { board, ids: ships.map(({ id }) => id) };
}

export const attack = ({ board }, { row, col }) => board.receiveAttack(col, row);

export function observe({ board, ids }) {
  const ships = board.ships.map(({ hits, length }, index) => [ids[index], { hits, sunk: hits >= length }]);
  const hits = board.ships.reduce((sum, ship) => sum + ship.hits, 0);
  return { ships: Object.fromEntries(ships), hits, shots: hits + board.missed.length, state: board };
}

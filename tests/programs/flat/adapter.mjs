import { newBoard } from "submission/board";
import { onBoard } from "../adapter/tools.mjs";

export const start = ({ board, ships }) => ({ board, ...newBoard(ships.flatMap(({ cells }) => cells.map(([row, col]) => row * board.cols + col))) });

export function attack(game, request) {
  const [row, col] = onBoard(request, game.board);
  return { true: ["hit", "sunk"], false: "miss", null: ["repeat", "ignored"] }[game.fire(row * game.board.cols + col)];
}

export const observe = (game) => ({ state: game.shots });

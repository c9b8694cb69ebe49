// The player's moves in a puzzle with regions. A cross is a square that the player has blocked.

/** @import { Board, Square } from "../types.js" */
import { game } from "../game.js";
import { attackersOf } from "../rules.js";
import { includes, key, keys, nameOf, without } from "../squares.js";
import { counted } from "../words.js";

/** @typedef {"queen" | "cross" | "nothing"} Piece */

/**
 * @param {Square} square
 * @returns {Piece}
 */
export function pieceOn(square) {
  if (includes(game.board.queens, square)) return "queen";
  return includes(game.board.blocked, square) ? "cross" : "nothing";
}

/**
 * What a tap leaves: a cross, then a queen, then nothing.
 * @param {Square} square
 * @param {boolean} crossesAutomatically
 * @returns {Piece}
 */
export function afterTap(square, crossesAutomatically) {
  const { board } = game;
  const isCrossed = crossesAutomatically && attackersOf(square, board.queens, board).length > 0;
  return /** @type {const} */ ({ nothing: isCrossed ? "queen" : "cross", cross: "queen", queen: "nothing" })[
    pieceOn(square)
  ];
}

/**
 * @param {Square} square
 * @param {Piece} piece
 */
export function put(square, piece) {
  if (piece === pieceOn(square)) return;
  const { board } = game;
  const queens = [...without(board.queens, square), ...(piece === "queen" ? [square] : [])];
  const blocked = [...without(board.blocked, square), ...(piece === "cross" ? [square] : [])];
  const verb = { queen: "Placed a queen on", cross: "Crossed out", nothing: "Cleared" }[piece];
  game.set({ board: { ...board, queens, blocked } }, `${verb} ${nameOf(square, board.n)}.`);
}

/**
 * The board with these squares crossed out, or rubbed clean. Queens and clues stay.
 * @param {Square[]} squares
 * @param {boolean} isRubbing
 * @returns {Board}
 */
export function crossed(squares, isRubbing) {
  const { board } = game;
  const free = squares.filter((square) => pieceOn(square) !== "queen" && !game.isClue(square));
  const changing = keys(free);
  const others = board.blocked.filter((square) => !changing.has(key(square)));
  return { ...board, blocked: isRubbing ? others : [...others, ...free] };
}

/**
 * As one move.
 * @param {Square[]} squares
 * @param {boolean} isRubbing
 */
export function cross(squares, isRubbing) {
  const board = crossed(squares, isRubbing);
  const change = Math.abs(board.blocked.length - game.board.blocked.length);
  if (change > 0) game.set({ board }, `${isRubbing ? "Cleared" : "Crossed out"} ${counted(change, "square")}.`);
}

// The names of squares, and the geometry that drawing needs.

/** @import { Board, Square } from "./types.js" */

/**
 * @param {Square} a
 * @param {Square} b
 */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export const includes = (squares, square) => squares.some((other) => same(other, square));

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export const without = (squares, square) => squares.filter((other) => !same(other, square));

/** @param {Square} square A number that sorts in reading order. */
export const key = ([row, column]) => row * 1024 + column;

/** @param {Square[]} squares */
export const keys = (squares) => new Set(squares.map(key));

/** @param {Square[]} squares */
export const inReadingOrder = (squares) => squares.toSorted((a, b) => key(a) - key(b));

/** @type {Record<string, Square>} The step that each key makes. */
export const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number} count */
export const oneTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/**
 * @param {number} n
 * @returns {Square[]}
 */
export const allSquares = (n) => oneTo(n * n).map((number) => [Math.ceil(number / n), ((number - 1) % n) + 1]);

/**
 * @param {number[]} columns
 * @returns {Square[]}
 */
export const byRow = (columns) => columns.map((column, index) => [index + 1, column]);

/**
 * @param {number[]} rows
 * @returns {Square[]}
 */
export const byColumn = (rows) => rows.map((row, index) => [row, index + 1]);

/**
 * @param {number} n
 * @returns {Board}
 */
export const emptyBoard = (n) => ({ n, queens: [], blocked: [] });

/** @param {Board} board */
export const isEmpty = ({ queens, blocked, diagonals }) => queens.length + blocked.length === 0 && !diagonals;

/**
 * @param {number} column
 * @returns {string}
 */
export const letters = (column) =>
  column > 0 ? letters(Math.floor((column - 1) / 26)) + String.fromCharCode(97 + ((column - 1) % 26)) : "";

/**
 * As in chess: a1 is at the bottom left.
 * @param {Square} square
 * @param {number} n
 */
export const nameOf = ([row, column], n) => letters(column) + (n + 1 - row);

/**
 * @param {string} name
 * @param {number} n
 * @returns {Square | undefined}
 */
export function squareCalled(name, n) {
  const [, file = "", rank = ""] = /^([a-z]+)(\d+)$/.exec(name.toLowerCase()) ?? [];
  const column = [...file].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  /** @type {Square} */
  const square = [n + 1 - Number(rank), column];
  return isOn(square, n) ? square : undefined;
}

/**
 * @param {Square} square
 * @param {number} n
 */
export const isOn = (square, n) => square.every((index) => index >= 1 && index <= n);

/**
 * The step along each kind of line.
 * @satisfies {Record<string, Square>}
 */
export const LINES = { row: [0, 1], column: [-1, 0], sum: [-1, 1], difference: [1, 1] };

/**
 * What the squares of a line have in common: their row, their column, or the sum or the difference of the two.
 * @param {Square} square
 * @param {Square} step One of `LINES`.
 */
export const lineOf = (square, step) => square[0] * step[1] - square[1] * step[0];

/**
 * @param {Square[]} queens
 * @param {number} n
 * @param {"row" | "column"} line
 */
export const hasOneInEach = (queens, n, line) =>
  queens.length === n && new Set(queens.map((queen) => lineOf(queen, LINES[line]))).size === n;

/** @param {Board} board */
export function excludedSquares({ n, diagonals }) {
  if (!diagonals) return [];
  const { sum, difference } = diagonals;
  return allSquares(n).filter(
    (square) => sum.includes(lineOf(square, LINES.sum)) || difference.includes(lineOf(square, LINES.difference)),
  );
}

/** @param {Board} board The keys of the squares that are blocked or excluded. */
export const forbidden = (board) => keys([...board.blocked, ...excludedSquares(board)]);

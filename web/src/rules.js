// The rule of attack, for drawing. As in the engine, a square lies on lines, and a queen may also bar squares nearby.

/** @import { Board, Ray, Rules, Square } from "./types.js" */
import { regionAt } from "./regions.js";
import { allSquares, includes, inReadingOrder, isOn, key, keys, LINES, lineOf, oneTo, same } from "./squares.js";
import { counted } from "./words.js";

/** @typedef {Rules & { n: number }} Ground A board, whatever stands on it. */

const STEPS = Object.values(LINES);

/**
 * @param {Square[]} steps
 * @returns {Square[]}
 */
const bothWays = (steps) =>
  steps.flatMap(([down, across]) => [
    [down, across],
    [-down, -across],
  ]);

const KNIGHT = bothWays([
  [1, 2],
  [2, 1],
  [1, -2],
  [2, -1],
]);
const CORNERS = bothWays([LINES.sum, LINES.difference]);

/** @param {Rules} rules */
export const isPlain = ({ torus, superqueens, regions }) => !torus && !superqueens && !regions;

/**
 * The same size and rules, with nothing on it.
 * @param {Ground} board
 * @returns {Board}
 */
export const cleared = ({ n, torus, superqueens, regions }) => ({
  n,
  torus,
  superqueens,
  regions,
  queens: [],
  blocked: [],
});

/** @param {Rules} rules As the engine's messages name them. */
export function nameOfRules({ torus, superqueens, regions }) {
  if (regions) return "regions";
  if (superqueens) return torus ? "superqueens on the torus" : "superqueens";
  return torus ? "the torus" : "the plain board";
}

/** @param {Ground} board */
export function goalOf({ n, torus, superqueens, regions }) {
  if (regions) return "Place one queen in each row, column and coloured region. No two may touch, even at a corner.";
  const diagonal = torus ? "a diagonal that wraps round the edges" : "a diagonal";
  const knight = superqueens ? ", or are a knight’s move apart" : "";
  return `Place ${counted(n, "queen")} so that no two share a row, a column or ${diagonal}${knight}.`;
}

/**
 * @param {number} index
 * @param {number} n
 */
const wrapped = (index, n) => ((((index - 1) % n) + n) % n) + 1;

/**
 * @param {Square} square
 * @param {Square} step
 * @returns {Square}
 */
const moved = ([row, column], [down, across], times = 1) => [row + down * times, column + across * times];

/**
 * Where a step lands, which on a flat board may be off it.
 * @param {Square} square
 * @param {Square} step
 * @param {Ground} board
 * @returns {Square}
 */
function landing(square, step, { n, torus }, times = 1) {
  const [row, column] = moved(square, step, times);
  return torus ? [wrapped(row, n), wrapped(column, n)] : [row, column];
}

/**
 * A square's lines, numbered so that no two kinds share a number. A region takes the place of the diagonals.
 * @param {Square} square
 * @param {Ground} board
 */
export function linesOf(square, { n, torus, regions }) {
  const lines = STEPS.map((step) => (torus ? wrapped(lineOf(square, step), n) : lineOf(square, step)));
  if (regions) lines.splice(2, 2, regionAt(regions, square));
  return lines.map((line, kind) => STEPS.length * line + kind);
}

/**
 * The squares that a queen bars apart from her lines: a knight's move away, or touching at a corner.
 * @param {Square} queen
 * @param {Ground} board
 */
export const leapsFrom = (queen, board) =>
  (board.regions ? CORNERS : board.superqueens ? KNIGHT : [])
    .map((step) => landing(queen, step, board))
    .filter((square) => isOn(square, board.n) && !same(square, queen));

/**
 * @param {Square} square
 * @param {Square[]} queens
 * @param {Ground} board
 */
export function attackersOf(square, queens, board) {
  const [lines, leaps] = [linesOf(square, board), leapsFrom(square, board)];
  /** @param {Square} queen */
  const attacks = (queen) => includes(leaps, queen) || linesOf(queen, board).some((line) => lines.includes(line));
  return queens.filter((queen) => !same(queen, square) && attacks(queen));
}

/**
 * For any square, the number of these queens on each of its lines and within a leap, added up. On the plain board,
 * a queen's own square counts it four times.
 * @param {Square[]} queens
 * @param {Ground} board
 * @returns {(square: Square) => number}
 */
export function attackCounter(queens, board) {
  if (queens.length === 0) return () => 0;
  /** @param {number[]} items */
  const tally = (items) => items.reduce((all, item) => all.set(item, (all.get(item) ?? 0) + 1), new Map());
  const onLine = tally(queens.flatMap((queen) => linesOf(queen, board)));
  const inLeap = tally(queens.flatMap((queen) => leapsFrom(queen, board).map(key)));
  return (square) =>
    linesOf(square, board).reduce((sum, line) => sum + (onLine.get(line) ?? 0), inLeap.get(key(square)) ?? 0);
}

/**
 * Each queen with the next on each of its lines, and with those within a leap: enough to draw every attack.
 * @param {Square[]} queens
 * @param {Ground} board
 * @returns {[Square, Square][]}
 */
export function neighbours(queens, board) {
  /** @type {Map<number, Square>} */
  const latest = new Map();
  const taken = keys(queens);
  return inReadingOrder(queens).flatMap((queen) => {
    const lines = linesOf(queen, board);
    const near = leapsFrom(queen, board).filter((other) => taken.has(key(other)) && key(other) < key(queen));
    const before = [...lines.flatMap((line) => [latest.get(line)].filter((other) => other !== undefined)), ...near];
    for (const line of lines) latest.set(line, queen);
    return before.map((other) => /** @type {[Square, Square]} */ ([other, queen]));
  });
}

/**
 * The empty squares that these queens attack.
 * @param {Square[]} queens
 * @param {Ground} board
 */
export function attackedSquares(queens, board) {
  const [attacks, taken] = [attackCounter(queens, board), keys(queens)];
  return allSquares(board.n).filter((square) => attacks(square) > 0 && !taken.has(key(square)));
}

/**
 * A line of so many steps, in pieces: where it leaves a torus, it comes in again on the other side.
 * @param {Square} queen
 * @param {Square} step
 * @param {number} length
 * @param {Ray["kind"]} kind
 * @param {Ground} board
 */
function pieces(queen, step, length, kind, board) {
  /** @type {Ray[]} */
  const rays = [];
  // All but a reach are drawn short of their ends, so they are given more.
  const overhang = (kind === "reach" ? 0.5 : 0.7) / Math.max(...step.map(Math.abs));
  let [from, here] = [queen, queen];
  for (const _ of oneTo(length)) {
    const next = landing(here, step, board);
    if (!same(next, moved(here, step))) {
      rays.push({ from, to: moved(here, step, overhang), kind });
      from = moved(next, step, -overhang);
    }
    here = next;
  }
  return [...rays, { from, to: here, kind }];
}

/**
 * How one square attacks another: straight, or by the shortest way round a torus.
 * @param {[Square, Square]} pair
 * @param {Ray["kind"]} kind
 * @param {Ground} board
 * @returns {Ray[]}
 */
export function raysBetween([from, to], kind, board) {
  if (board.torus && attackersOf(to, [from], { ...board, torus: false }).length === 0) {
    for (const length of oneTo(board.n)) {
      const steps = [...CORNERS, ...(length === 1 && board.superqueens ? KNIGHT : [])];
      const step = steps.find((each) => same(landing(from, each, board, length), to));
      if (step) return pieces(from, step, length, kind, board);
    }
  }
  return [{ from, to, kind }];
}

/**
 * A queen's moves along her lines: to the edge each way, or right round a torus.
 * @param {Square} queen
 * @param {Ground} board
 */
export function reachOf(queen, board) {
  /** @param {Square} step */
  const toEdge = (step) => oneTo(board.n).findIndex((times) => !isOn(moved(queen, step, times), board.n));
  const flat = bothWays(board.torus || board.regions ? [LINES.row, LINES.column] : STEPS);
  return [
    ...flat.filter((step) => toEdge(step) > 0).flatMap((step) => pieces(queen, step, toEdge(step), "reach", board)),
    ...(board.torus ? [LINES.sum, LINES.difference] : []).flatMap((step) =>
      pieces(queen, step, board.n, "reach", board),
    ),
  ];
}

// The numbers that a local search's board carries.

/** @import { Scene, Square } from "../types.js" */
import { attackCounter } from "../rules.js";
import { allSquares, hasOneInEach } from "../squares.js";

/** On a larger board they would be too small to read. */
const MAX_NUMBERED_SIZE = 32;

/**
 * For each square, the attacking pairs that there would be if its column's queen moved there.
 * @param {Square[]} queens
 * @param {number} n
 * @returns {Scene["numbers"]}
 */
export function successorNumbers(queens, n) {
  if (n > MAX_NUMBERED_SIZE || !hasOneInEach(queens, n, "column")) return [];
  const attacks = attackCounter(queens, { n });
  // A queen is on all four of its own lines, and on just one line of any other square of its column.
  const own = new Map(queens.map((queen) => [queen[1], { row: queen[0], pairs: attacks(queen) - 4 }]));
  const now = [...own.values()].reduce((sum, { pairs }) => sum + pairs, 0) / 2;
  const successors = allSquares(n)
    .filter(([row, column]) => own.get(column)?.row !== row)
    .map((square) => ({ square, pairs: now - (own.get(square[1])?.pairs ?? 0) + attacks(square) - 1 }));
  const least = Math.min(...successors.map(({ pairs }) => pairs));
  return successors.map(({ square, pairs }) => ({
    square,
    text: String(pairs),
    kind: pairs === least ? "least" : "faint",
  }));
}

/**
 * @param {{ square: Square, attacks: number[] }} step
 * @returns {Scene["numbers"]}
 */
export function conflictNumbers({ square: [own, column], attacks }) {
  const least = Math.min(...attacks);
  return attacks.flatMap((count, index) =>
    index + 1 === own
      ? []
      : [{ square: [index + 1, column], text: String(count), kind: count === least ? "least" : "strong" }],
  );
}

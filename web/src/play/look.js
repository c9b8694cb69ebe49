// How the player's board looks, and how it reads aloud.

/** @import { Mark, Position, Ray, Scene, Square } from "../types.js" */
import { marked, sceneOf } from "../board.js";
import {
  attackCounter,
  attackedSquares,
  attackersOf,
  excludedSquares,
  forbidden,
  isOn,
  key,
  keys,
  LINES,
  nameOf,
  neighbours,
  same,
  without,
} from "../squares.js";
import { compact, counted } from "../words.js";

/**
 * @typedef {object} Extras
 * @property {Square} [selected]
 * @property {{ from: Square, over: Square }} [drag]
 * @property {Mark[]} marks
 * @property {Scene["bands"]} bands
 * @property {Square[][]} steps The squares that each step of a hint rules out.
 * @property {boolean} showsAttacked
 * @property {{ square: Square, solutions: string | null }[]} remaining
 */

/**
 * A queen's moves: a line to the edge each way along each of its lines.
 * @param {Square} queen
 * @param {number} n
 * @returns {Ray[]}
 */
function reach(queen, n) {
  /** @type {Square[]} */
  const steps = Object.values(LINES).flatMap(([down, across]) => [
    [down, across],
    [-down, -across],
  ]);
  return steps.flatMap(([down, across]) => {
    let to = queen;
    while (isOn([to[0] + down, to[1] + across], n)) to = [to[0] + down, to[1] + across];
    return same(to, queen) ? [] : [{ from: queen, to, kind: "reach" }];
  });
}

/**
 * @param {Position} position
 * @param {Extras} extras
 */
export function lookOf({ board, clues }, { selected, drag, marks, bands, steps, showsAttacked, remaining }) {
  const { n } = board;
  const carried = drag && isOn(drag.over, n) ? drag.over : undefined;
  const standing = drag ? [...without(board.queens, drag.from), ...(carried ? [carried] : [])] : board.queens;
  const [pairs, closed, given] = [neighbours(standing), forbidden(board), keys(clues)];
  const troubled = keys([...pairs.flat(), ...standing.filter((queen) => closed.has(key(queen)))]);
  const isSolved = standing.length === n && troubled.size === 0;
  const shown = isSolved ? undefined : drag ? carried : selected;

  const ruledOut = steps.flatMap((squares, index) =>
    squares.map((square) => ({ square, text: `×${index + 1}`, kind: "ruled-out" })),
  );

  const scene = sceneOf(board, {
    queens: standing.map((square) => ({
      square,
      kinds: [...(given.has(key(square)) ? ["fixed"] : []), ...(troubled.has(key(square)) ? ["attacked"] : [])],
    })),
    shaded: showsAttacked && !isSolved ? attackedSquares(standing, n) : [],
    marks: [
      ...marks,
      ...(drag ? marked("vacated", drag.from) : []),
      ...(shown ? [...marked("focus", shown), ...marked("clash", ...attackersOf(shown, standing))] : []),
    ],
    bands,
    rays: [
      ...(shown ? reach(shown, n) : []),
      ...pairs.map(([from, to]) => /** @type {Ray} */ ({ from, to, kind: "attack" })),
    ],
    numbers:
      steps.length > 0
        ? ruledOut
        : (drag ? [] : remaining).map(({ square, solutions }) => ({
            square,
            text: solutions === null ? "?" : compact(Number(solutions)),
            kind: solutions === null || solutions === "0" ? "faint" : "strong",
          })),
    isSolved,
  });

  const [queens, blocked, excluded] = [keys(board.queens), keys(board.blocked), keys(excludedSquares(board))];
  const [attacks, counts] = [
    attackCounter(board.queens),
    new Map(remaining.map((at) => [key(at.square), at.solutions])),
  ];
  /** @param {Square} square */
  const describe = (square) => {
    const [at, count] = [key(square), counts.get(key(square))];
    const facts = [
      `${nameOf(square, n)}, row ${square[0]}, column ${square[1]}`,
      queens.has(at) && "queen",
      blocked.has(at) && "blocked",
      excluded.has(at) && "on an excluded diagonal",
      given.has(at) && "clue",
      (queens.has(at) ? troubled.has(at) : attacks(square) > 0) && (queens.has(at) ? "in conflict" : "attacked"),
      count !== undefined && (count === null ? "solutions not known" : counted(count, "solution")),
    ];
    const isSelected = selected !== undefined && same(square, selected);
    return { label: facts.filter(Boolean).join(", "), isSelected, isMovable: queens.has(at) && !given.has(at) };
  };

  const tally = `${standing.length} of ${counted(n, "queen")}`;
  const trouble = troubled.size > 0 ? `, ${troubled.size} in conflict` : "";
  return { scene, describe, status: isSolved ? `Solved: ${counted(n, "queen")}, and no attack` : tally + trouble };
}

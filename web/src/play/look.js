// How the player's board looks, and how it reads aloud.

/** @import { Position, Square } from "../types.js" */
/** @import { Marking } from "./advice.js" */
import { marked, sceneOf } from "../board.js";
import { markOf, regionAt } from "../regions.js";
import { attackCounter, attackedSquares, attackersOf, leapsFrom, neighbours, raysBetween, reachOf } from "../rules.js";
import { excludedSquares, forbidden, isOn, key, keys, nameOf, same, without } from "../squares.js";
import { compact, counted } from "../words.js";
import { sceneParts } from "./advice.js";

/**
 * @typedef {object} Extras
 * @property {Square} [selected]
 * @property {{ from: Square, over: Square }} [drag]
 * @property {Marking} marking
 * @property {boolean} showsAttacked
 * @property {{ square: Square, solutions: string | null }[]} remaining
 */

/**
 * @param {Position} position
 * @param {Extras} extras
 */
export function lookOf({ board, clues }, { selected, drag, marking, showsAttacked, remaining }) {
  const { n } = board;
  const carried = drag && isOn(drag.over, n) ? drag.over : undefined;
  const standing = drag ? [...without(board.queens, drag.from), ...(carried ? [carried] : [])] : board.queens;
  const [pairs, closed, given] = [neighbours(standing, board), forbidden(board), keys(clues)];
  const troubled = keys([...pairs.flat(), ...standing.filter((queen) => closed.has(key(queen)))]);
  const isSolved = standing.length === n && troubled.size === 0;
  const shown = isSolved ? undefined : drag ? carried : selected;

  const advised = sceneParts(marking);
  const scene = sceneOf(board, {
    ...advised,
    queens: standing.map((square) => ({
      square,
      kinds: [...(given.has(key(square)) ? ["fixed"] : []), ...(troubled.has(key(square)) ? ["attacked"] : [])],
    })),
    shaded: showsAttacked && !isSolved ? attackedSquares(standing, board) : [],
    marks: [
      ...advised.marks,
      ...(drag ? marked("vacated", drag.from) : []),
      ...(shown ? [...marked("focus", shown), ...marked("clash", ...attackersOf(shown, standing, board))] : []),
      ...(shown && board.superqueens ? marked("option", ...leapsFrom(shown, board)) : []),
    ],
    rays: [...(shown ? reachOf(shown, board) : []), ...pairs.flatMap((pair) => raysBetween(pair, "attack", board))],
    numbers:
      advised.numbers.length > 0
        ? advised.numbers
        : (drag ? [] : remaining).map(({ square, solutions }) => ({
            square,
            text: solutions === null ? "?" : compact(Number(solutions)),
            kind: solutions === null || solutions === "0" ? "faint" : "strong",
          })),
    isSolved,
  });

  const [queens, blocked, excluded] = [keys(board.queens), keys(board.blocked), keys(excludedSquares(board))];
  const [attacks, counts] = [
    attackCounter(board.queens, board),
    new Map(remaining.map((at) => [key(at.square), at.solutions])),
  ];
  /** @param {Square} square */
  const describe = (square) => {
    const [at, count] = [key(square), counts.get(key(square))];
    const facts = [
      `${nameOf(square, n)}, row ${square[0]}, column ${square[1]}`,
      board.regions && `region ${markOf(regionAt(board.regions, square), n)}`,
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

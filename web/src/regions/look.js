// How a puzzle with regions looks, and how it reads aloud.

/** @import { Board, Position, Regions, Scene, Square } from "../types.js" */
import { sceneOf } from "../board.js";
import { markOf, regionAt } from "../regions.js";
import { attackedSquares, linesOf, neighbours } from "../rules.js";
import { allSquares, emptyBoard, forbidden, key, keys, nameOf } from "../squares.js";
import { counted, sentence } from "../words.js";

/**
 * @param {Regions} regions
 * @param {Square} square
 */
function placeOf(regions, square) {
  const [n, region] = [regions.length, regionAt(regions, square)];
  const name = region > 0 ? `region ${markOf(region, n)}` : "not painted";
  return `${nameOf(square, n)}, row ${square[0]}, column ${square[1]}, ${name}`;
}

/**
 * The rule that two queens break, with the squares that it is about.
 * @param {[Square, Square]} pair
 * @param {Board} board
 * @param {Regions} regions
 */
function faultOf([one, other], board, regions) {
  const [lines, others] = [linesOf(one, board), linesOf(other, board)];
  const kind = lines.findIndex((line, index) => line === others[index]);
  const name = [`row ${one[0]}`, `column ${one[1]}`, `region ${markOf(regionAt(regions, one), board.n)}`][kind];
  if (!name) return { squares: [one, other], text: "two queens touch" };
  const squares = allSquares(board.n).filter((square) => linesOf(square, board)[kind] === lines[kind]);
  return { squares, text: `${name} has more than one queen` };
}

/**
 * @param {Position} position
 * @param {Regions} regions
 * @param {boolean} crossesAutomatically
 * @param {Partial<Scene>} extras
 */
export function lookOfPuzzle({ board, clues }, regions, crossesAutomatically, extras) {
  const { n, queens } = board;
  const [pairs, closed, given] = [neighbours(queens, board), forbidden(board), keys(clues)];
  const misplaced = queens.filter((queen) => closed.has(key(queen)));
  const faults = [
    ...pairs.map((pair) => faultOf(pair, board, regions)),
    ...misplaced.map((queen) => ({ squares: [queen], text: `no queen may stand on ${nameOf(queen, n)}` })),
  ];
  const troubled = keys([...pairs.flat(), ...misplaced]);
  const isSolved = queens.length === n && faults.length === 0;
  const own = board.blocked.filter((square) => !given.has(key(square)));
  const crosses = [...own, ...(crossesAutomatically ? attackedSquares(queens, board) : [])];

  // Only the puzzle's own blocked squares are drawn as such.
  const under = { ...board, blocked: board.blocked.filter((square) => given.has(key(square))) };
  const scene = sceneOf(under, {
    queens: queens.map((square) => ({
      square,
      kinds: [...(given.has(key(square)) ? ["fixed"] : []), ...(troubled.has(key(square)) ? ["attacked"] : [])],
    })),
    crosses: isSolved ? [] : crosses,
    faults: faults.flatMap(({ squares }) => squares),
    isSolved,
    ...extras,
  });

  const [standing, crossedOut] = [keys(queens), keys(crosses)];
  /** @param {Square} square */
  const label = (square) => {
    const at = key(square);
    const piece = standing.has(at) ? "queen" : crossedOut.has(at) ? "crossed out" : closed.has(at) && "blocked";
    const facts = [placeOf(regions, square), piece, given.has(at) && "clue", troubled.has(at) && "in conflict"];
    return facts.filter(Boolean).join(", ");
  };
  const trouble = [...new Set(faults.map(({ text }) => sentence(text)))].slice(0, 3).join(" ");
  return { scene, label, isSolved, trouble, tally: `${queens.length} of ${counted(n, "queen")}` };
}

/** @param {Regions} regions */
export function lookOfPainting(regions) {
  const scene = sceneOf({ ...emptyBoard(regions.length), regions }, { marksAll: true });
  return { scene, label: (/** @type {Square} */ square) => placeOf(regions, square) };
}

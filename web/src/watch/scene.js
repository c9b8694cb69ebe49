// What a step looks like on the board.

/** @import { Algorithm, Frame, Mark, Ray, Scene, Square, Step } from "../types.js" */
import { marked, sceneOf } from "../board.js";
import {
  allSquares,
  attackCounter,
  attackedSquares,
  byColumn,
  includes,
  inReadingOrder,
  isOn,
  key,
  keys,
  neighbours,
  same,
  shareLine,
} from "../squares.js";

/** On a larger board, only the column under repair has its conflict numbers. */
const MAX_NUMBERED_SIZE = 32;

/**
 * @param {[Square, Square]} pair
 * @returns {Ray}
 */
const attack = ([from, to]) => ({ from, to, kind: "attack" });

/**
 * @param {Square} square
 * @param {Square[]} queens
 */
export const attackersOf = (square, queens) =>
  queens.filter((queen) => shareLine(queen, square) && !same(queen, square));

/**
 * @param {Step} step
 * @param {Square[]} queens
 * @returns {{ marks?: Mark[], rays?: Ray[] }}
 */
function gestureOf(step, queens) {
  switch (step.event) {
    case "place":
    case "accept":
    case "stay":
    case "select":
      return { marks: marked("focus", step.square) };
    case "reject": {
      const cross = includes(queens, step.square) ? [] : marked("cross", step.square);
      return {
        marks: [...marked("clash", step.square), ...cross],
        rays: step.by ? [attack([step.by, step.square])] : [],
      };
    }
    case "remove":
      return { marks: [...marked("vacated", step.square), ...marked("ghost", step.square)] };
    case "move":
      return {
        marks: [...marked("vacated", step.from), ...marked("focus", step.square)],
        rays: [{ from: step.from, to: step.square, kind: "move" }],
      };
    case "choose":
    case "restore":
      return { marks: marked("option", ...step.squares) };
    case "prune":
      return { marks: marked("cross", ...step.squares.filter((square) => !includes(queens, square))) };
    case "no-swap":
      return { marks: marked("vacated", step.square, step.with) };
    case "attempt":
      if ("rows" in step) return { marks: marked("ghost", ...byColumn(step.rows)) };
      if ("clash" in step && step.clash) return { marks: marked("clash", ...step.clash), rays: [attack(step.clash)] };
      if ("declined" in step && step.declined) {
        const [from, to] = step.declined;
        return { marks: [...marked("focus", from), ...marked("cross", to)], rays: [{ from, to, kind: "move" }] };
      }
      return {};
    default:
      return {};
  }
}

/**
 * For each empty square, the queens of other columns that attack it.
 * @param {Frame} frame
 * @param {Mark[]} marks
 * @returns {Scene["numbers"]}
 */
function conflictNumbers({ board: { n }, state: { queens }, step }, marks) {
  const covered = keys([...queens, ...marks.filter(({ kind }) => kind === "cross").map(({ square }) => square)]);
  const [attacks, filled] = [attackCounter(queens), new Set(queens.map(([, column]) => column))];
  const chosen = step.event === "select" ? step.square[1] : undefined;
  const shown = allSquares(n).filter(([, column]) => n <= MAX_NUMBERED_SIZE || column === chosen);
  // A covered square keeps its place in the list, so that a move changes few of the elements.
  return shown.map((square) => ({
    square,
    text: covered.has(key(square)) ? "" : String(attacks(square) - (filled.has(square[1]) ? 1 : 0)),
    kind: square[1] === chosen ? "strong" : "faint",
  }));
}

/**
 * @param {Frame} frame
 * @param {Algorithm} algorithm
 * @param {Square} [pointedAt] A square whose attackers are to be shown.
 */
export function sceneFor(frame, { panels }, pointedAt) {
  const { board, state, step } = frame;
  const { marks = [], rays = [] } = gestureOf(step, state.queens);
  const isRepairing = panels.includes("curve");
  if (isRepairing) rays.push(...neighbours(state.queens).map(attack));
  if (pointedAt && isOn(pointedAt, board.n)) {
    marks.push(...marked("focus", pointedAt));
    for (const from of attackersOf(pointedAt, state.queens)) rays.push({ from, to: pointedAt, kind: "move" });
  }

  const attacking = keys(rays.filter(({ kind }) => kind === "attack").flatMap(({ from, to }) => [from, to]));
  const queens = state.queens.map((square, index) => ({
    square,
    kinds: [...(index < state.fixed ? ["fixed"] : []), ...(attacking.has(key(square)) ? ["attacked"] : [])],
  }));
  const hasEndedSolved = step.event === "end" && state.counters.solutions > 0 && queens.length === board.n;
  if (step.event === "solution" || hasEndedSolved) return sceneOf(board, { queens, rays, isSolved: true });

  // A method that keeps lists of squares is shown what it knows, and no more.
  const keepsLists = panels.includes("domains") || panels.includes("links");
  const known = keepsLists ? state.queens.slice(0, state.fixed) : state.queens;
  const struck = inReadingOrder(state.struck).filter((square) => !includes(state.queens, square));
  const shaded = isRepairing ? [] : [...attackedSquares(known, board.n), ...struck];
  const numbers = panels.includes("conflicts") && queens.length > 0 ? conflictNumbers(frame, marks) : [];
  return sceneOf(board, { queens, shaded, marks, rays, numbers });
}

// What a step looks like on the board, and how to read that.

/** @import { Algorithm, Frame, Mark, Ray, Scene, Square, Step } from "../types.js" */
import { marked, sceneOf } from "../board.js";
import { attacksOn } from "../pointing.js";
import { attackCounter, attackedSquares, neighbours } from "../rules.js";
import { allSquares, byColumn, forbidden, includes, key, keys, same } from "../squares.js";
import { parentsIn } from "./brood.js";
import { conflictNumbers, successorNumbers } from "./numbers.js";

/**
 * @param {[Square, Square]} pair
 * @returns {Ray}
 */
const attack = ([from, to]) => ({ from, to, kind: "attack" });

/**
 * @param {Square} from
 * @param {Square} to
 * @param {Mark[]} marks
 */
const moving = (from, to, marks) => ({ marks, rays: [/** @type {Ray} */ ({ from, to, kind: "move" })] });

/**
 * @param {Step} step
 * @param {Square[]} queens
 * @returns {{ marks?: Mark[], rays?: Ray[], bands?: Scene["bands"] }}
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
      const rays = step.by ? [attack([step.by, step.square])] : [];
      return { marks: [...marked("clash", step.square), ...cross], rays };
    }
    case "remove":
      return { marks: [...marked("vacated", step.square), ...marked("ghost", step.square)] };
    case "move":
    case "mutate":
      return moving(step.from, step.square, [...marked("vacated", step.from), ...marked("focus", step.square)]);
    case "weigh":
    case "draw":
      return moving(step.from, step.square, [...marked("focus", step.from), ...marked("vacated", step.square)]);
    case "choose":
      return { marks: marked("option", ...step.squares), bands: [step] };
    case "restore":
      return { marks: marked("option", ...step.squares) };
    case "prune": {
      const marks = marked("cross", ...step.squares.filter((square) => !includes(queens, square)));
      return { marks, bands: step.against ? [{ row: step.against }] : [] };
    }
    case "wipe-out":
    case "skip":
      return { bands: [step] };
    case "no-swap":
      return { marks: marked("vacated", step.square, step.with) };
    case "best":
      return { marks: marked("ghost", ...byColumn(step.rows).filter((square) => !includes(queens, square))) };
    case "attempt":
      if ("clash" in step && step.clash) return { marks: marked("clash", ...step.clash), rays: [attack(step.clash)] };
      if ("declined" in step && step.declined) {
        const [from, to] = step.declined;
        return moving(from, to, [...marked("focus", from), ...marked("cross", to)]);
      }
      return "from" in step && step.from && step.square
        ? gestureOf({ ...step, event: "move", from: step.from, square: step.square }, queens)
        : {};
    default:
      return {};
  }
}

/**
 * The queens to show, which for a step about a child are the child's; and what they are, if they are another board's.
 * @param {Frame} frame
 * @returns {{ pieces: Scene["queens"], whose?: string }}
 */
export function piecesFor({ board, start, state, step }) {
  /** @type {(squares: Square[], kind: (square: Square) => string) => Scene["queens"]} */
  const pieces = (squares, kind) => squares.map((square) => ({ square, kinds: [kind(square)] }));
  if (step.event === "parents") {
    const parents = parentsIn(step).map((parent) => byColumn(state.population[parent - 1]?.rows ?? []));
    const [first = [], second = []] = parents;
    const both = [
      ...pieces(first, (square) => (includes(second, square) ? "" : "parent-1")),
      ...pieces(
        second.filter((square) => !includes(first, square)),
        () => "parent-2",
      ),
    ];
    return { pieces: both, whose: "These are the two parents, each in its colour. A plain queen is in both." };
  }
  if ("child" in step && "rows" in step) {
    const [cut, mutation] = ["cut" in step ? step.cut : undefined, "mutation" in step ? step.mutation : undefined];
    /** @param {Square} square */
    const kind = (square) => {
      if (mutation && same(square, mutation)) return "mutant";
      return cut ? `parent-${square[1] <= cut ? 1 : 2}` : "";
    };
    const colours = cut ? " A queen has its parent’s colour, or a ring if it has mutated." : "";
    return { pieces: pieces(byColumn(step.rows), kind), whose: `This is child ${step.child}.${colours}` };
  }
  // What is given stands there from the first step, though the steps name it a queen at a time.
  const isBeingSetUp = start && state.counters.attempts === 0 && state.queens.length < board.n;
  const own = pieces(isBeingSetUp ? start : state.queens.slice(state.fixed), () => "");
  return { pieces: [...pieces(board.queens, () => "fixed"), ...own] };
}

/** @param {Frame} frame The squares in the lists of a method that keeps them. */
export function squaresLeft({ board, state }) {
  const [byFixed, closed, struck] = [attackCounter(board.queens, board), forbidden(board), keys(state.struck)];
  return allSquares(board.n).filter((at) => !closed.has(key(at)) && !struck.has(key(at)) && byFixed(at) === 0);
}

/**
 * What a kind of method knows of the squares.
 * @param {Frame} frame
 * @param {string[]} panels
 * @param {Square[]} queens
 * @returns {Partial<Scene> & { legend: string }}
 */
function knowledge(frame, panels, queens) {
  const { board, step } = frame;
  if (panels.includes("domains") || panels.includes("links")) {
    const [filled, taken] = [new Set(queens.map(([row]) => row)), keys(queens)];
    const domains = squaresLeft(frame).filter(([row]) => !filled.has(row));
    const kept = keys(domains);
    const shaded = allSquares(board.n).filter((square) => !kept.has(key(square)) && !taken.has(key(square)));
    if (step.event !== "order") {
      return {
        domains,
        shaded,
        legend: `A ring marks each square that is still ${panels.includes("links") ? "linked" : "in its row’s domain"}.`,
      };
    }
    const numbers = step.squares.map((square, place) => ({
      square,
      text: String(step.strikes[place]),
      kind: place === 0 ? "least" : "strong",
    }));
    return { domains, shaded, numbers, legend: "A number is how many squares a queen there would strike out." };
  }
  if (!panels.includes("successors")) {
    return { shaded: attackedSquares(queens, board), legend: "A dot marks a square that a queen attacks." };
  }
  if (step.event === "select") {
    return { numbers: conflictNumbers(step), legend: "A number is how many queens attack that square of the column." };
  }
  const numbers = "cut" in step || step.event === "parents" ? [] : successorNumbers(queens, board.n);
  const legend = "A number is the attacking pairs if that column’s queen moves there; the least are boxed.";
  return { numbers, legend: numbers.length > 0 ? legend : "A line joins two queens that attack each other." };
}

/**
 * @param {Frame} frame
 * @param {Algorithm} algorithm
 * @param {Square} [pointedAt] A square whose attackers are to be shown.
 * @returns {{ scene: Scene, legend: string }}
 */
export function sceneFor(frame, { panels }, pointedAt) {
  const { board, state, step } = frame;
  const { pieces, whose } = piecesFor(frame);
  const queens = pieces.map(({ square }) => square);
  const pointing = pointedAt && attacksOn(pointedAt, queens, board);
  if (
    step.event === "solution" ||
    (step.event === "end" && state.counters.solutions > 0 && queens.length === board.n)
  ) {
    const scene = sceneOf(board, {
      queens: pieces,
      marks: pointing?.marks ?? [],
      rays: pointing?.rays ?? [],
      isSolved: true,
    });
    return { scene, legend: pointing?.text ?? "No two queens attack each other." };
  }

  const { marks = [], rays = [], bands = [] } = gestureOf(step, queens);
  const isBred = "cut" in step || step.event === "parents";
  if (panels.includes("curve") && (!isBred || step.event === "attempt"))
    rays.push(...neighbours(queens, board).map(attack));
  rays.push(...neighbours(board.queens, board).map(attack));
  const attacking = keys(rays.filter(({ kind }) => kind === "attack").flatMap(({ from, to }) => [from, to]));
  for (const { square, kinds } of isBred ? [] : pieces) if (attacking.has(key(square))) kinds.push("attacked");
  if ("cut" in step && step.cut)
    rays.push({ from: [0.5, step.cut + 0.5], to: [board.n + 0.5, step.cut + 0.5], kind: "cut" });

  const { legend, ...known } = knowledge(frame, panels, queens);
  const gestures = { marks: [...marks, ...(pointing?.marks ?? [])], rays: [...rays, ...(pointing?.rays ?? [])], bands };
  const reading = isBred ? whose : [whose, legend].filter(Boolean).join(" ");
  return { scene: sceneOf(board, { queens: pieces, ...known, ...gestures }), legend: pointing?.text ?? reading ?? "" };
}

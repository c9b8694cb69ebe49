// The board that a local search starts from: set by pointing, or chosen from a list.

/** @import { Square, Tool } from "../types.js" */
import { select } from "../dom.js";
import { game, resized } from "../game.js";
import { byColumn, hasOneInEach, oneTo } from "../squares.js";

/** Each column's row in Russell and Norvig's figure of a board with 17 attacking pairs. */
const TEXTBOOK = [5, 6, 7, 4, 5, 6, 7, 6];

/** @type {Tool} */
export const START_TOOL = {
  name: "start",
  label: "Set the start",
  how: "Choose a square, and its column’s queen starts there.",
};

/**
 * @param {Square} square
 * @param {Square[]} shown The queens on screen, which are the start to change if none is set.
 * @param {boolean} keepsRowsApart Whether the queen that has the row must make way.
 */
export function setStart([row, column], shown, keepsRowsApart) {
  const { n } = game.board;
  /** @param {Square[]} queens */
  const fits = (queens) => hasOneInEach(queens, n, "column") && (!keepsRowsApart || hasOneInEach(queens, n, "row"));
  const before = [game.position.start, shown].find(fits) ?? byColumn(oneTo(n));
  const rows = before.toSorted((a, b) => a[1] - b[1]).map(([own]) => own);
  const swapped = keepsRowsApart ? rows.with(rows.indexOf(row), rows[column - 1] ?? row) : rows;
  game.set({ start: byColumn(swapped.with(column - 1, row)) }, "The start is changed.");
}

export function wireStartList() {
  const list = select("watch-start-from");
  list.addEventListener("change", () => {
    if (list.value === "textbook") game.set({ ...resized(game.position, 8), start: byColumn(TEXTBOOK) }, "");
    else game.set({ start: list.value === "play" ? game.board.queens : [] }, "");
  });
}

export function showStartList() {
  const [list, { board, start }] = [select("watch-start-from"), game.position];
  /** @param {Square[]} queens */
  const spelled = (queens) => queens.map(String).sort().join(" ");
  const known = { own: [], textbook: byColumn(TEXTBOOK), play: board.queens };
  list.value = Object.entries(known).find(([, queens]) => spelled(queens) === spelled(start))?.[0] ?? "set";
  for (const option of list.options) {
    if (option.value === "play") option.disabled = !hasOneInEach(board.queens, board.n, "column");
  }
}

// An algorithm's own state, beside its board.

/** @import { Algorithm, Frame, Panel, Square } from "../types.js" */
import { html, setAttributes, setText, showEach, svg } from "../dom.js";
import { attackCounter } from "../rules.js";
import { forbidden, key, LINES, lineOf, oneTo } from "../squares.js";
import { familyPanel, populationPanel } from "./brood.js";
import { chancePanel } from "./chance.js";
import { drawCurve } from "./curve.js";
import { squaresLeft } from "./scene.js";
import { calls, own, queensAs, stackPanel, underTest } from "./stacks.js";
import { drawTree } from "./tree.js";

/** @typedef {{ text: string | number, kind?: string }} Cell */
/** @typedef {{ label: string, cells: Cell[] }} Row */

/** With more cells in a row, each is too narrow for its text. */
const MAX_LABELLED_CELLS = 19;

/**
 * @param {string} title
 * @param {(frame: Frame) => Row[]} rowsOf
 * @param {boolean} areFlags Whether each cell is a numbered flag, whose number can be left out for room.
 * @returns {Panel}
 */
function cellsPanel(title, rowsOf, areFlags = false) {
  /** @type {(row: Row) => string} */
  const describe = areFlags ? takenCells : ({ cells }) => cells.map(({ text }) => text).join(" ");
  const grid = html("div", { class: "arrays", role: "img" });
  /** @param {Frame} frame */
  const show = (frame) => {
    const rows = rowsOf(frame);
    setAttributes(grid, { "aria-label": rows.map((row) => `${row.label}: ${describe(row)}`).join("; ") });
    if (!grid.hasChildNodes()) grid.append(...rows.flatMap(({ label }) => [html("span", {}, label), html("div")]));
    const isNarrow = areFlags && rows.some(({ cells }) => cells.length > MAX_LABELLED_CELLS);
    const create = () => html("span");
    rows.forEach(({ cells }, index) => {
      const strip = grid.children[2 * index + 1] ?? grid;
      setAttributes(strip, { class: areFlags ? "cells one-line" : "cells" });
      showEach(strip, cells, create, (shown, { text, kind = "" }) => {
        setAttributes(shown, { class: kind });
        setText(shown, isNarrow ? "" : String(text));
      });
    });
  };
  return { element: html("div", {}, html("h3", {}, title), grid), show };
}

/** @param {Row} row */
function takenCells({ cells }) {
  const taken = cells.filter(({ kind }) => kind?.startsWith("on")).map(({ text }) => text);
  return taken.length > 0 ? `${taken.join(", ")} taken` : "none taken";
}

/**
 * @param {Frame} frame
 * @returns {Row[]}
 */
function arrays(frame) {
  const { board, step } = frame;
  const inHand = "square" in step ? step.square : undefined;
  /** @type {[string, number, number, Square][]} */
  const lines = [
    ["column", 1, board.n, LINES.column],
    ["row + column", 2, 2 * board.n - 1, LINES.sum],
    ["row − column", 1 - board.n, 2 * board.n - 1, LINES.difference],
  ];
  return lines.map(([label, first, length, along]) => {
    const taken = new Set(own(frame).map((queen) => lineOf(queen, along)));
    const cells = oneTo(length).map((place) => {
      const line = first + place - 1;
      const touch = step.event === "reject" && taken.has(line) ? " failing" : " current";
      return {
        text: line,
        kind: (taken.has(line) ? "on" : "") + (inHand && lineOf(inHand, along) === line ? touch : ""),
      };
    });
    return { label, cells };
  });
}

/**
 * @param {Frame} frame
 * @returns {Row[]}
 */
function positions(frame) {
  const [columns, tested, rows] = [new Map(frame.state.queens), underTest(frame), oneTo(frame.board.n)];
  const cells = rows.map((row) => {
    if (row === tested?.[0]) return { text: tested[1], kind: "failing" };
    return { text: columns.get(row) ?? "·", kind: columns.has(row) ? "on" : "" };
  });
  return [{ label: "each row’s column", cells }];
}

/**
 * The masks for the row below the latest queen, with the lowest bit on the left as on the board.
 * @param {Frame} frame
 * @returns {Row[]}
 */
function masks(frame) {
  const { board, state } = frame;
  const filled = new Map(state.queens);
  const row = oneTo(board.n).find((index) => !filled.has(index)) ?? board.n + 1;
  const kinds = { columns: LINES.column, rising: LINES.sum, falling: LINES.difference };
  const lanes = Object.entries(kinds).map(([label, along]) => {
    const taken = new Set(own(frame).map((queen) => lineOf(queen, along)));
    return { label, bits: oneTo(board.n).map((column) => taken.has(lineOf([row, column], along))) };
  });
  const [attacks, closed] = [attackCounter(state.queens, board), forbidden(board)];
  const free = oneTo(board.n).map((column) => attacks([row, column]) === 0 && !closed.has(key([row, column])));
  return [...lanes, { label: "free", bits: free }].map(({ label, bits }) => ({
    label,
    cells: bits.map((bit) => ({ text: Number(bit), kind: bit ? "on" : "" })),
  }));
}

/**
 * @param {Frame} frame
 * @param {("row" | "column")[]} directions
 * @returns {Row[]}
 */
function sizes(frame, directions) {
  const [{ board, state, step }, left] = [frame, squaresLeft(frame)];
  return directions.map((direction, axis) => {
    const [filled, chosen] = [
      new Set([...board.queens, ...state.queens].map((queen) => queen[axis])),
      step.event === "choose" ? step[direction] : "row" in step && step.row,
    ];
    const counts = Array(board.n + 1).fill(0);
    for (const square of left) counts[square[axis] ?? 0]++;
    const cells = oneTo(board.n).map((line) => {
      if (filled.has(line)) return { text: "Q", kind: "plain" };
      const count = counts[line];
      return { text: count, kind: line !== chosen ? "" : count > 0 ? "current" : "failing" };
    });
    return { label: `in each ${direction}`, cells };
  });
}

/**
 * A drawing that fills the room that it is given.
 * @param {string} title
 * @param {(frame: Frame, width: number, height: number) => { parts: SVGElement[], label: string }} draw
 * @returns {Panel}
 */
function chartPanel(title, draw) {
  const picture = svg("svg", { role: "img", "aria-label": title });
  const holder = html("div", { class: "chart" }, picture);
  /** @type {Frame | undefined} */
  let shown;
  let [width, height] = [0, 0];
  const redraw = () => {
    if (!shown || width === 0) return;
    const { parts, label } = draw(shown, width, height);
    picture.replaceChildren(...parts);
    setAttributes(picture, { "aria-label": label });
  };
  const observer = new ResizeObserver(() => {
    if (!holder.isConnected) observer.disconnect();
    [width, height] = [holder.clientWidth, holder.clientHeight];
    redraw();
  });
  observer.observe(holder);
  /** @param {Frame} frame */
  const show = (frame) => {
    shown = frame;
    redraw();
  };
  return { element: html("div", { class: "chart-panel" }, html("h3", {}, title), holder), show };
}

/** @type {Record<string, () => Panel>} */
const PANELS = {
  "call-stack": () => stackPanel("Call stack", calls),
  stack: () =>
    stackPanel(
      "Stack",
      queensAs((_, row) => `row ${row}`),
    ),
  choices: () =>
    stackPanel(
      "Choices",
      queensAs((place) => `queen ${place}`),
    ),
  positions: () => cellsPanel("Positions", positions),
  arrays: () => cellsPanel("The three arrays: the lines that are taken", arrays, true),
  masks: () => cellsPanel("The masks for the next row", masks),
  domains: () => cellsPanel("Domains: the squares left", (frame) => sizes(frame, ["row"])),
  links: () => cellsPanel("The lists: the squares still linked", (frame) => sizes(frame, ["row", "column"])),
  chance: chancePanel,
  family: familyPanel,
  population: populationPanel,
  tree: () => chartPanel("Search tree: ◆ is a solution, and △ a folded branch with its size", drawTree),
  curve: () =>
    chartPanel("Attacking pairs, with a dotted line at each restart", (...room) => drawCurve(...room, false)),
  attempts: () => chartPanel("Queens placed in each attempt", (...room) => drawCurve(...room, true)),
};

/** @param {Algorithm} algorithm */
export const panelsFor = ({ panels }) => panels.flatMap((name) => PANELS[name]?.() ?? []);

// An algorithm's own state, beside its board.

/** @import { Algorithm, Frame, Square } from "../types.js" */
import { showThumbnail } from "../board.js";
import { html, setAttributes, setText, showEach, svg } from "../dom.js";
import { allSquares, attackCounter, byColumn, forbidden, key, keys, LINES, lineOf, nameOf, oneTo } from "../squares.js";
import { drawCurve } from "./curve.js";
import { drawTree } from "./tree.js";

/** @typedef {{ element: HTMLElement, show: (frame: Frame) => void, isBesideCode?: boolean }} Panel */
/** @typedef {{ text: string | number, kind?: string }} Cell */
/** @typedef {{ label: string, cells: Cell[] }} Row */

const MAX_FRAMES = 8;

/** With more cells in a row, each is too narrow for its text. */
const MAX_LABELLED_CELLS = 19;

/**
 * @param {string} title
 * @param {Element} body
 */
const titled = (title, body) => html("div", {}, html("h3", {}, title), body);

/** @param {Frame} frame The queens that the algorithm itself has placed. */
const own = ({ state }) => state.queens.slice(state.fixed);

/** @param {Frame} frame The square that has just failed a test, if it has no queen. */
function underTest({ state, step }) {
  const latest = state.queens.at(-1);
  return step.event === "reject" && (!latest || key(latest) !== key(step.square)) ? step.square : undefined;
}

/**
 * @param {string} title
 * @param {boolean} hasCallInHand Whether the row in hand, which has no queen, has a frame of its own.
 * @returns {Panel}
 */
function stackPanel(title, hasCallInHand) {
  const list = html("ol", { class: "frames" });
  /** @param {Frame} frame */
  const show = (frame) => {
    const tested = hasCallInHand ? underTest(frame) : undefined;
    /** @param {Square} square */
    const entry = (square, mark = "") => [`row ${square[0]}`, nameOf(square, frame.board.n) + mark];
    const frames = [...own(frame).map((queen) => entry(queen)), ...(tested ? [entry(tested, "?")] : [])].reverse();
    if (hasCallInHand && frame.step.event === "remove") frames.unshift([`row ${frame.step.square[0]}`, "–"]);
    if (frames.length > MAX_FRAMES)
      frames.splice(MAX_FRAMES - 1, Infinity, [`${frames.length - MAX_FRAMES + 1} more`, ""]);
    list.replaceChildren(...frames.map((texts) => html("li", {}, ...texts.map((text) => html("span", {}, text)))));
  };
  return { element: titled(title, list), show, isBesideCode: true };
}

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
  return { element: titled(title, grid), show };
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
  const [attacks, closed] = [attackCounter(state.queens), forbidden(board)];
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
function squaresLeft({ board, state, step }, directions) {
  const [byFixed, closed, struck] = [attackCounter(board.queens), forbidden(board), keys(state.struck)];
  const left = allSquares(board.n).filter((at) => !closed.has(key(at)) && !struck.has(key(at)) && byFixed(at) === 0);
  return directions.map((direction, axis) => {
    const [filled, chosen] = [
      new Set(state.queens.map((queen) => queen[axis])),
      step.event === "choose" && step[direction],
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

/** @returns {Panel} */
function conflictsPanel() {
  const caption = html("p", { class: "caption" });
  /** @param {Frame} frame */
  const show = ({ state: { temperature } }) => {
    const heat = temperature === null ? "" : ` The temperature is ${temperature.toFixed(3)}.`;
    setText(caption, `A square’s number is how many queens would attack its column’s queen there.${heat}`);
  };
  return { element: titled("Conflicts", caption), show };
}

/** @returns {Panel} */
function populationPanel() {
  const [heading, brood] = [html("h3"), html("div", { class: "brood", role: "img" })];
  /** @param {Frame} frame */
  const show = ({ state: { population, children, generation, best }, step }) => {
    const isBreeding = children.length > 0;
    const members = [...children, ...population.slice(children.length)];
    const score = members[0]?.fitness === undefined ? "attacked queens" : "fitness: the pairs that don’t attack";
    const scores = members.map((member) => String(member.fitness ?? member.attacked_queens));
    const title =
      members.length > 0 ? `Generation ${generation + Number(isBreeding)}, each with its ${score}` : "Population";
    setText(heading, title);
    setAttributes(brood, { "aria-label": scores.join(", ") || "none yet" });
    const parents = step.event === "attempt" && "parents" in step ? (step.parents ?? []) : [];
    const create = () => html("div");
    showEach(brood, members, create, (shown, { child, rows }, index) => {
      const isOld = isBreeding && index >= children.length;
      const kinds = [isOld && "old", child === (isBreeding ? children.length : best) && "current"];
      kinds.push(isOld && parents.some((parent) => parent === child) && "parent");
      setAttributes(shown, { class: kinds.filter(Boolean).join(" ") });
      showThumbnail(shown, byColumn(rows), scores[index] ?? "");
    });
  };
  return { element: html("div", {}, heading, brood), show };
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
  "call-stack": () => stackPanel("Call stack", true),
  stack: () => stackPanel("Stack", false),
  positions: () => cellsPanel("Positions", positions),
  arrays: () => cellsPanel("The three arrays: the lines that are taken", arrays, true),
  masks: () => cellsPanel("The masks for the next row", masks),
  domains: () => cellsPanel("Domains: the squares left", (frame) => squaresLeft(frame, ["row"])),
  links: () => cellsPanel("The lists: the squares still linked", (frame) => squaresLeft(frame, ["row", "column"])),
  conflicts: conflictsPanel,
  population: populationPanel,
  tree: () => chartPanel("Search tree: ◆ is a solution, and △ a folded branch with its size", drawTree),
  curve: () =>
    chartPanel("Attacking pairs, with a dotted line at each restart", (...room) => drawCurve(...room, false)),
  attempts: () => chartPanel("Queens placed in each attempt", (...room) => drawCurve(...room, true)),
};

/** @param {Algorithm} algorithm */
export const panelsFor = ({ panels }) => panels.flatMap((name) => PANELS[name]?.() ?? []);

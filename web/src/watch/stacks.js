// The panels that are stacks: of calls, or of queens.

/** @import { Frame, Panel } from "../types.js" */
import { html } from "../dom.js";
import { key, nameOf } from "../squares.js";

const MAX_FRAMES = 9;

/** @param {Frame} frame The queens that the algorithm itself has placed. */
export const own = ({ state }) => state.queens.slice(state.fixed);

/** @param {Frame} frame The square that has just failed a test, if it has no queen of its own. */
export function underTest({ state, step }) {
  if (step.event !== "reject") return undefined;
  const latest = state.queens.at(-1);
  return step.reason === "taken" || !latest || key(latest) !== key(step.square) ? step.square : undefined;
}

/** @param {Frame} frame Each call, with the square that it has a queen on or has just rejected. */
export function calls(frame) {
  const [tested, { n }] = [underTest(frame), frame.board];
  return frame.state.calls.map(({ call, queen }, index, all) => {
    const failed = tested && index === all.length - 1 ? `${nameOf(tested, n)} ×` : "";
    return [call, queen ? nameOf(queen, n) : failed];
  });
}

/**
 * @param {(place: number, row: number) => string} label
 * @returns {(frame: Frame) => string[][]}
 */
export const queensAs = (label) => (frame) =>
  own(frame).map((queen, index) => [label(index + 1, queen[0]), nameOf(queen, frame.board.n)]);

/**
 * @param {string} title
 * @param {(frame: Frame) => string[][]} entriesOf From the bottom up.
 * @returns {Panel}
 */
export function stackPanel(title, entriesOf) {
  const list = html("ol", { class: "frames" });
  /** @param {Frame} frame */
  const show = (frame) => {
    const entries = entriesOf(frame).reverse();
    const hidden = entries.length - MAX_FRAMES + 1;
    if (hidden > 1) entries.splice(-hidden, hidden, [`${hidden} more`, ""]);
    list.replaceChildren(...entries.map((texts) => html("li", {}, ...texts.map((text) => html("span", {}, text)))));
  };
  return { element: html("div", {}, html("h3", {}, title), list), show, isBesideCode: true };
}

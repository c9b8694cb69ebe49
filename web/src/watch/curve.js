// Draws a local search's latest readings.

/** @import { Frame } from "../types.js" */
import { svg } from "../dom.js";
import { grouped } from "../words.js";

/** The first few readings don't stretch across the whole width. */
const LEAST_SLOTS = 20;

/**
 * @param {Frame} frame
 * @param {number} width
 * @param {number} height
 * @param {boolean} isByAttempt Whether each reading is of a separate attempt, which aims at a queen in every row.
 */
export function drawCurve({ board, state: { curve } }, width, height, isByAttempt) {
  const [left, top, bottom] = [30, 8, height - 20];
  const most = isByAttempt ? board.n : Math.max(1, ...curve.map(({ value }) => value));
  const pitch = (width - left - 4) / Math.max(LEAST_SLOTS, curve.length);
  /** @param {number} value */
  const y = (value) => Math.round(bottom - ((bottom - top) * value) / most);
  const paths = { axis: `M${left} ${top}V${bottom}H${width}`, restarts: "", trace: "", beads: "" };

  curve.forEach(({ value, restart }, index) => {
    const x = left + (index + 0.5) * pitch;
    const isJoined = !isByAttempt && curve[index - 1]?.restart === false;
    paths.trace += `${isJoined ? "L" : "M"}${x} ${y(value)}${isByAttempt ? `V${bottom}` : "h0"}`;
    if (restart && !isByAttempt) paths.restarts += `M${x + pitch / 2} ${top}V${bottom}`;
    if (pitch > 12 || index === curve.length - 1) paths.beads += `M${x} ${y(value)}h0`;
  });

  const [first, last] = [curve[0], curve.at(-1)];
  const labels = [0, most].map((value) =>
    svg("text", { x: left - 7, y: y(value), "text-anchor": "end" }, String(value)),
  );
  if (first && last && first !== last) {
    const steps = `from step ${grouped(first.step)} to step ${grouped(last.step)}`;
    labels.push(svg("text", { x: left, y: height - 7 }, steps));
  }
  const parts = [...Object.entries(paths).map(([kind, d]) => svg("path", { class: kind, d })), ...labels];
  const latest = curve.slice(-10).map(({ value }) => value);
  return { parts, label: last ? `The latest readings are ${latest.join(", ")}` : "No reading yet" };
}

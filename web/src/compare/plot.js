// A race's results on a log scale. Each line is named at its end and has its own marker, so colour is not needed.

/** @import { Measure, Race } from "./table.js" */
import { setAttributes, svg } from "../dom.js";
import { oneTo } from "../squares.js";
import { capitalised, compact, duration } from "../words.js";
import { figureOf, MEASURES } from "./table.js";

const MARKERS = [
  "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  "m-3-3h6v6h-6z",
  "m0-4l4 7h-8z",
  "m0-4l4 4-4 4-4-4z",
  "m0 4l4-7h-8z",
  "m-4 0h8m-4-4v8",
];
const TONES = 5;

/** With sizes spread wider than this, they are on a log scale too. */
const MAX_LINEAR_SPREAD = 20;

/**
 * @param {[number, number]} domain
 * @param {[number, number]} range
 * @param {(value: number) => number} warp
 * @returns {(value: number) => number}
 */
function scale([low, high], [from, to], warp) {
  return (value) => from + (to - from) * (low === high ? 0.5 : (warp(value) - warp(low)) / (warp(high) - warp(low)));
}

/**
 * Heights as near as can be to those wanted, which must be in order, and at least `gap` apart.
 * @param {number[]} wanted
 * @param {number} gap
 * @param {number} bottom
 */
function spreadOut(wanted, gap, bottom) {
  let above = Number.NEGATIVE_INFINITY;
  return wanted.map((height, index) => {
    above = Math.max(above + gap, Math.min(height, bottom - gap * (wanted.length - 1 - index)));
    return above;
  });
}

/**
 * Undefined if there is nothing to plot.
 * @param {Race} race
 * @param {Measure} measure
 * @param {number} width
 * @param {number} height
 */
export function plotOf({ algorithms, sizes, seconds, all, seed, records }, measure, width, height) {
  const lines = algorithms.map((name, index) => {
    const own = records.filter(({ algorithm }) => algorithm === name);
    const late = own
      .filter(({ status }) => measure === "seconds" && status === "did-not-finish")
      .map(({ n }) => ({ n, value: seconds }));
    return { name, index, late, points: own.map((record) => ({ n: record.n, value: figureOf(record, measure) || 0 })) };
  });
  const values = lines.flatMap(({ points, late }) => [...points, ...late].map(({ value }) => value).filter(Boolean));
  if (values.length === 0) return undefined;

  const em = 0.8 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const longest = Math.max(...algorithms.map((name) => name.length));
  const [left, right, top, bottom] = [4.2 * em, width - (0.6 * longest + 2.5) * em, 2.6 * em, height - 3.2 * em];
  const least = Math.floor(Math.log10(Math.min(...values)));
  const most = Math.max(least + 1, Math.ceil(Math.log10(Math.max(...values))));
  const [smallest, largest] = [Math.min(...sizes), Math.max(...sizes)];
  const isLogX = largest / smallest > MAX_LINEAR_SPREAD;
  const x = scale([smallest, largest], [left + 8, right], isLogX ? Math.log : Number);
  const y = scale([10 ** least, 10 ** most], [bottom, top], Math.log);

  const seeding = records.some((record) => record.seed !== null) ? `, seed ${seed}` : "";
  const title = `${capitalised(MEASURES[measure])} to ${all ? "every" : "the first"} solution${seeding} (log scale)`;
  const parts = [
    svg("text", { x: 0, y: 0.8 * em }, title),
    svg(
      "text",
      { x: (left + right) / 2, y: height - 0.8 * em, "text-anchor": "middle" },
      `Size${isLogX ? ", on a log scale" : ""}`,
    ),
  ];
  const rules = oneTo(most - least + 1).flatMap((place) => {
    const value = 10 ** (least + place - 1);
    const label = measure === "seconds" ? duration(value) : compact(value);
    return [
      svg("path", { class: "grid", d: `M${left} ${y(value)}H${right}` }),
      svg("text", { x: left - 8, y: y(value), "text-anchor": "end" }, label),
    ];
  });
  if (measure === "seconds" && seconds <= 10 ** most) {
    rules.push(svg("path", { class: "limit", d: `M${left} ${y(seconds)}H${right}` }));
    rules.push(svg("text", { x: left + 8, y: y(seconds) + 0.8 * em }, "time limit: × did not finish"));
  }
  let free = Number.NEGATIVE_INFINITY;
  for (const size of sizes) {
    if (x(size) < free) continue;
    free = x(size) + (compact(size).length * 0.7 + 1) * em;
    parts.push(svg("text", { x: x(size), y: bottom + 1.1 * em, "text-anchor": "middle" }, compact(size)));
  }

  const ends = lines.flatMap((line) => {
    const end = [...line.points.filter(({ value }) => value > 0), ...line.late].sort((a, b) => a.n - b.n).at(-1);
    return end ? [{ ...line, end }] : [];
  });
  ends.sort((a, b) => b.end.value - a.end.value);
  const gap = Math.min(1.25 * em, (height - top) / ends.length);
  const heights = spreadOut(
    ends.map(({ end }) => y(end.value)),
    gap,
    height - em,
  );
  const series = ends.map(({ name, index, points, late, end }, place) => {
    // A run with no figure leaves a gap in its line.
    const path = points.map(({ n, value }, at) =>
      value ? `${points[at - 1]?.value ? "L" : "M"}${x(n)} ${y(value)}` : "",
    );
    const markers = points.map(({ n, value }) =>
      value ? `M${x(n)} ${y(value)}${MARKERS[index % MARKERS.length]}` : "",
    );
    return svg(
      "g",
      { class: `series tone-${index % TONES}` },
      // A leader from further in would look like data.
      svg("path", {
        class: "leader",
        d: end.n === largest ? `M${right} ${y(end.value)}L${right + em} ${heights[place]}` : "",
      }),
      svg("path", {
        class: "timeouts",
        d: late.map(({ n, value }) => `M${x(n) - 4} ${y(value) - 4}l8 8m0-8l-8 8`).join(""),
      }),
      svg("path", { class: "line", d: path.join("") }),
      svg("path", { d: `${markers.join("")}M${right + 1.3 * em} ${heights[place]}${MARKERS[index % MARKERS.length]}` }),
      svg("text", { x: right + 2 * em, y: heights[place] }, name),
    );
  });
  const label = `${title}, against size. The table has the figures.`;
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    ...rules,
    ...parts,
    ...series,
  );
}

/** @param {SVGElement} plot A file has no style sheet, so each part takes its looks with it. */
export function fileOf(plot) {
  const copy = /** @type {SVGElement} */ (plot.cloneNode(true));
  const originals = plot.querySelectorAll("path, text");
  const looks = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity"];
  const type = ["font-family", "font-size", "font-weight", "dominant-baseline"];
  copy.querySelectorAll("path, text").forEach((part, index) => {
    const style = getComputedStyle(originals[index] ?? part);
    const names = part.tagName === "text" ? [...looks, ...type] : looks;
    setAttributes(part, Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)])));
  });
  copy.prepend(svg("rect", { width: "100%", height: "100%", fill: getComputedStyle(document.body).backgroundColor }));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

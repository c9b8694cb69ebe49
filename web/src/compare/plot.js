// A race's results on a log scale. Each line is named at its end and has its own marker, so colour is not needed.

/** @import { Measure, Race } from "./table.js" */
import { html, setAttributes, svg } from "../dom.js";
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
    const late = own.filter(({ status }) => status === "did-not-finish").map(({ n }) => n);
    return { name, index, late, points: own.map((record) => ({ n: record.n, value: figureOf(record, measure) || 0 })) };
  });
  const values = lines.flatMap(({ points }) => points.map(({ value }) => value).filter(Boolean));
  const lanes = lines.filter(({ late }) => late.length > 0);
  if (values.length + lanes.length === 0) return undefined;
  if (values.length === 0) values.push(measure === "seconds" ? seconds : 1);

  const em = 0.8 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const longest = Math.max(...algorithms.map((name) => name.length));
  // Runs that did not finish have no figure, so they are above the scale, in a lane for each algorithm.
  const [lanesTop, laneHeight] = [3.2 * em, Math.min(1.25 * em, (0.4 * height) / lanes.length)];
  const top = lanes.length > 0 ? lanesTop + lanes.length * laneHeight + em : 2.6 * em;
  const [left, right, bottom] = [4.8 * em, width - (0.6 * longest + 2.5) * em, height - 3.2 * em];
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
  if (lanes.length > 0) {
    rules.push(
      svg("path", { class: "lanes", d: `M${left} ${lanesTop - 1.5 * em}H${right + 8}V${top - 0.7 * em}H${left}z` }),
    );
    rules.push(svg("text", { x: left + 8, y: lanesTop - 0.7 * em }, `× did not finish in ${duration(seconds)}`));
  }
  let free = Number.NEGATIVE_INFINITY;
  for (const size of sizes) {
    if (x(size) < free) continue;
    free = x(size) + (compact(size).length * 0.7 + 1) * em;
    parts.push(svg("text", { x: x(size), y: bottom + 1.1 * em, "text-anchor": "middle" }, compact(size)));
  }

  const ends = lines.flatMap((line) => {
    const lane = lanesTop + (lanes.indexOf(line) + 0.5) * laneHeight;
    const drawn = line.points.filter(({ value }) => value > 0).map(({ n, value }) => ({ n, y: y(value) }));
    const end = [...drawn, ...line.late.map((n) => ({ n, y: lane }))].sort((a, b) => a.n - b.n).at(-1);
    return end ? [{ ...line, lane, end }] : [];
  });
  ends.sort((a, b) => a.end.y - b.end.y);
  const gap = Math.min(1.25 * em, (height - lanesTop) / ends.length);
  const heights = spreadOut(
    ends.map(({ end }) => end.y),
    gap,
    height - em,
  );
  const series = ends.map(({ name, index, points, late, lane, end }, place) => {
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
        d: end.n === largest ? `M${right} ${end.y}L${right + em} ${heights[place]}` : "",
      }),
      svg("path", {
        class: "timeouts",
        d: late.map((n) => `M${x(n) - 4} ${lane - 4}l8 8m0-8l-8 8`).join(""),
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

/** @param {SVGElement} plot A file has no style sheet, so each part takes its looks with it: those for white paper. */
export function fileOf(plot) {
  const copy = /** @type {SVGElement} */ (plot.cloneNode(true));
  const holder = document.body.appendChild(html("div", { class: "plot on-white unseen" }, copy));
  const looks = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity"];
  const type = ["font-family", "font-size", "font-weight", "dominant-baseline"];
  for (const part of copy.querySelectorAll("path, text")) {
    const [style, names] = [getComputedStyle(part), part.tagName === "text" ? [...looks, ...type] : looks];
    setAttributes(part, Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)])));
  }
  holder.remove();
  copy.prepend(svg("rect", { width: "100%", height: "100%", fill: "#fff" }));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

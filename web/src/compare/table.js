// A race's results as a table, and as a file.

/** @import { RaceRecord } from "../types.js" */
import { html } from "../dom.js";
import { duration, grouped } from "../words.js";

/** @typedef {"seconds" | "tests" | "placements" | "backtracks" | "attempts" | "local_optima" | "steps"} Measure */
/** @typedef {{ algorithms: string[], sizes: number[], seconds: number, all: boolean, seed: number, records: RaceRecord[] }} Race */

/** @type {Record<Measure, string>} */
export const MEASURES = {
  seconds: "time",
  tests: "safety tests",
  placements: "placements",
  backtracks: "backtracks",
  attempts: "attempts",
  local_optima: "local optima",
  steps: "moves since the last restart",
};

/** @type {(keyof RaceRecord)[]} As `queens compare` writes them. */
const COLUMNS = [
  "algorithm",
  "n",
  "queens",
  "seed",
  "status",
  "solutions",
  "tests",
  "placements",
  "backtracks",
  "attempts",
  "local_optima",
  "steps",
  "seconds",
];

/**
 * Undefined unless the run finished, and its method has that counter.
 * @param {RaceRecord} record
 * @param {Measure} measure
 */
export const figureOf = (record, measure) => (record.solutions === null ? undefined : record[measure]);

/**
 * @param {RaceRecord | undefined} record
 * @param {Measure} measure
 */
function cell(record, measure) {
  if (!record) return html("td");
  const figure = figureOf(record, measure);
  if (figure === undefined) {
    const why = record.solutions === null ? record.status.replaceAll("-", " ") : "not counted";
    return html("td", { class: "muted", title: record.reason }, why.replace("refused", "too large"));
  }
  const text = measure === "seconds" ? duration(figure) : grouped(figure);
  return html("td", {}, record.status === "none" ? `${text}, no solution` : text);
}

/**
 * @param {Race} race
 * @param {Measure} measure
 */
export function tableOf({ algorithms, sizes, records }, measure) {
  const head = html("tr", {}, ...["Size", ...algorithms].map((name) => html("th", { scope: "col" }, name)));
  const rows = sizes.flatMap((size) => {
    const heat = records.filter(({ n }) => n === size);
    const cells = algorithms
      .map((name) => heat.find(({ algorithm }) => algorithm === name))
      .map((run) => cell(run, measure));
    return heat.length > 0 ? html("tr", {}, html("th", { scope: "row" }, grouped(size)), ...cells) : [];
  });
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows));
}

/** @param {Race} race No field ever needs quoting. */
export function csvOf({ records }) {
  const lines = [COLUMNS, ...records.map((record) => COLUMNS.map((column) => record[column] ?? ""))];
  return new Blob([lines.map((fields) => `${fields.join(",")}\n`).join("")], { type: "text/csv" });
}

// A race's results in an address. The runs are in the order of the race, so each has only its figures.

/** @import { About, RaceRecord } from "../types.js" */
/** @import { Race } from "./table.js" */

const STATUSES = ["solved", "none", "gave-up", "did-not-finish", "refused"];
const FIGURES = /** @type {const} */ ([
  "seconds",
  "tests",
  "placements",
  "backtracks",
  "attempts",
  "local_optima",
  "steps",
]);
const RECORD = /^[0-4]:\d*:\d+(\.\d+)?(e-\d+)?(:\d{0,16}){0,6}$/;

/** @param {Race} race */
export function resultsField({ records }) {
  const figures = records.map((run) => [
    STATUSES.indexOf(run.status),
    run.solutions,
    ...FIGURES.map((name) => run[name]),
  ]);
  return figures.map((own) => own.join(":").replace(/:+$/, "")).join(",");
}

/**
 * @param {string[]} texts
 * @param {Omit<Race, "records">} race
 * @param {About} about
 * @returns {RaceRecord[]}
 */
export function recordsIn(texts, { algorithms, sizes, seed }, about) {
  return texts.map((text, index) => {
    const [algorithm = "", n] = [algorithms[index % algorithms.length], sizes[Math.floor(index / algorithms.length)]];
    if (!n || !RECORD.test(text)) throw new Error(`“${text}” is not a result of this race`);
    const [status, solutions, ...figures] = text.split(":");
    const given = FIGURES.flatMap((name, place) => (figures[place] ? [[name, Number(figures[place])]] : []));
    const isRandom = about.algorithms.some(({ name, random }) => name === algorithm && random);
    const run = { algorithm, n, queens: n, seed: isRandom ? seed : null, status: STATUSES[Number(status)] };
    return { ...run, solutions: solutions || null, ...Object.fromEntries(given) };
  });
}

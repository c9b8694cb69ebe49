// A board's coloured regions. The page numbers them from 1, and a square that is not painted yet has 0.

/** @import { Regions, Square } from "./types.js" */
import { allSquares, DIRECTIONS, isOn, key, oneTo } from "./squares.js";
import { counted } from "./words.js";

/** Past this size, the marks are numbers. */
export const MAX_LETTERED_SIZE = 26;

const UNPAINTED = "_";

/**
 * What the engine's sentences call a region, and what the board shows on it.
 * @param {number} region
 * @param {number} n
 */
export const markOf = (region, n) => (n <= MAX_LETTERED_SIZE ? String.fromCharCode(64 + region) : String(region));

/**
 * @param {Regions} regions
 * @param {Square} square
 */
export function regionAt(regions, [row, column]) {
  const mark = regions[row - 1]?.[column - 1] ?? 0;
  return typeof mark === "number" ? mark : mark === UNPAINTED ? 0 : mark.charCodeAt(0) - 64;
}

/**
 * @param {number} n
 * @param {(square: Square) => number} regionOf
 * @returns {Regions}
 */
export function regionsFrom(n, regionOf) {
  const rows = oneTo(n).map((row) => oneTo(n).map((column) => regionOf([row, column])));
  if (n > MAX_LETTERED_SIZE) return rows;
  return rows.map((row) => row.map((region) => (region > 0 ? markOf(region, n) : UNPAINTED)).join(""));
}

/**
 * The same division under the page's own marks, which it keeps if it has them already.
 * @param {Regions} grid With any marks.
 * @param {{ isWhole?: boolean }} how One that is still being painted may have gaps, and too few regions.
 */
export function remarked(grid, { isWhole = true } = {}) {
  const [n, rows] = [grid.length, grid.map(marksIn)];
  if (rows.some((row) => row.length !== n)) throw new Error(`each of the ${n} rows of regions must have ${n} marks`);
  const used = [...new Set(rows.flat())].filter((mark) => mark !== UNPAINTED);
  if (isWhole && rows.flat().includes(UNPAINTED)) throw new Error("every square must have a region");
  if (isWhole ? used.length !== n : used.length > n) {
    throw new Error(`a ${n} × ${n} board needs ${counted(n, "region")}, and this has ${used.length}`);
  }
  const own = oneTo(n).map((region) => markOf(region, n));
  const marks = used.every((mark) => own.includes(mark)) ? own : used;
  return regionsFrom(n, ([row, column]) => marks.indexOf(rows[row - 1]?.[column - 1] ?? "") + 1);
}

/** @param {Regions | undefined} regions For an address. */
export const regionsField = (regions) =>
  regions?.map((row) => (typeof row === "string" ? row : row.map((mark) => mark || UNPAINTED).join("."))).join(",");

/** @param {string | number[]} row Longer marks have full stops between them in an address, and spaces in JSON. */
const marksIn = (row) => (typeof row !== "string" ? row.map(String) : /[. ]/.test(row) ? row.split(/[. ]/) : [...row]);

/**
 * The first square of each connected piece of each region.
 * @param {Regions} regions
 */
export function firstSquares(regions) {
  const [n, seen] = [regions.length, new Set()];
  return allSquares(n).filter((first) => {
    if (seen.has(key(first))) return false;
    const piece = [first];
    seen.add(key(first));
    for (const [row, column] of piece) {
      for (const [down, across] of Object.values(DIRECTIONS)) {
        /** @type {Square} */
        const next = [row + down, column + across];
        if (!isOn(next, n) || seen.has(key(next)) || regionAt(regions, next) !== regionAt(regions, first)) continue;
        seen.add(key(next));
        piece.push(next);
      }
    }
    return true;
  });
}

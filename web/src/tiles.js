// Draws coloured regions. Thick borders and marks tell them apart too, so no reader needs the colours.

/** @import { Regions, Square } from "./types.js" */
import { svg } from "./dom.js";
import { firstSquares, markOf, regionAt } from "./regions.js";
import { allSquares, oneTo } from "./squares.js";

/** As many as regions.css has. */
const TINTS = 16;

/** @param {number} region The class that gives its colour. */
export const tintOf = (region) => `tint-${region > 0 ? ((region - 1) % TINTS) + 1 : 0}`;

/** @param {Square} square */
const moveTo = ([row, column]) => `M${(column - 1) * 100} ${(row - 1) * 100}`;

/**
 * @param {Regions} regions
 * @param {boolean} marksAll Whether every square has its region's mark, and not just the first of each piece.
 */
export function tiles(regions, marksAll) {
  const n = regions.length;
  const [squares, side] = [allSquares(n), n * 100];
  /** @type {(keep: (square: Square) => boolean, figure: string) => string} */
  const where = (keep, figure) => squares.map((square) => (keep(square) ? moveTo(square) + figure : "")).join("");
  const fills = [0, ...oneTo(n)].map((region) =>
    svg("path", {
      class: `tile ${tintOf(region)}`,
      d: where((square) => regionAt(regions, square) === region, "h100v100h-100z"),
    }),
  );
  const seams = oneTo(n - 1).map((line) => `M${line * 100} 0V${side}M0 ${line * 100}H${side}`);
  /** @type {(square: Square, other: Square) => boolean} */
  const differ = (square, other) => regionAt(regions, square) !== regionAt(regions, other);
  const borders =
    where(([row, column]) => row > 1 && differ([row, column], [row - 1, column]), "h100") +
    where(([row, column]) => column > 1 && differ([row, column], [row, column - 1]), "v100");

  const size = Math.min(14 + 1.5 * n, 40);
  const marks = (marksAll ? squares : firstSquares(regions))
    .filter((square) => regionAt(regions, square) > 0)
    .map(([row, column]) =>
      svg("text", { x: column * 100 - 92, y: row * 100 - 94 + size / 2 }, markOf(regionAt(regions, [row, column]), n)),
    );
  return [
    svg("rect", { class: "under-tiles", width: side, height: side }),
    ...fills,
    svg("path", { class: "seams", d: seams.join("") }),
    svg("path", { class: "borders", "stroke-width": 3.5 + n / 3, d: `${borders}M0 0H${side}V${side}H0z` }),
    svg("g", { class: "region-marks", "font-size": size }, ...marks),
  ];
}

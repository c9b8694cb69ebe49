// Reads the sizes of a race, as people type them.

/** @import { About } from "../types.js" */
import { wholeNumber } from "../address.js";
import { oneTo } from "../squares.js";

/** One comma, with digits on each side as in a number of thousands, and no other comma next to them. */
const THOUSANDS = /(?<![\d,])([1-9]\d{0,2}),(\d{3})(?!,?\d)/g;

/** @param {string} text An address has no thousands, so the commas in it are made plain. */
export const asList = (text) =>
  text.replace(THOUSANDS, (whole, left, right) => (right[0] === "0" ? whole : `${left}, ${right}`));

/**
 * From text such as "4-8, 16", in rising order.
 * @param {string} text
 * @param {About["limits"]} limits
 */
export function sizesIn(text, limits) {
  const joined = text.replace(THOUSANDS, (whole, left, right) => {
    if (right[0] === "0") return left + right;
    if (Number(left + right) > limits.race_size) return whole;
    throw new Error(`“${whole}” may be one size or two: write ${left}${right} for one, or ${left}, ${right} for two`);
  });
  const tooMany = new Error(`a race takes up to ${limits.race_sizes} sizes`);
  const parts = joined.replaceAll(/\s*(?:\.\.=?|–|-|to)\s*/g, "-").split(/[\s,;]+/);
  const sizes = parts.filter(Boolean).flatMap((part) => {
    if (/(^|-)0\d/.test(part)) throw new Error("write a large size with no comma or space in it, as in 10000");
    const ends = part.split(/(?<=\d)-(.*)/, 2).map((end) => wholeNumber("a size", end, [1, limits.race_size]));
    const [first, last] = [Math.min(...ends), Math.max(...ends)];
    if (last - first >= limits.race_sizes) throw tooMany;
    return oneTo(last - first + 1).map((place) => first + place - 1);
  });
  if (sizes.length === 0) throw new Error("give some sizes, such as 4-16, 32, 64");
  if (new Set(sizes).size > limits.race_sizes) throw tooMany;
  return [...new Set(sizes)].sort((a, b) => a - b);
}

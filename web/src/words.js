// Numbers and phrases, for people.

const WHOLE = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number | string} count A string may be too large for a number. */
export const grouped = (count) => WHOLE.format(BigInt(count));

/** @param {number} count */
export const compact = (count) => (count < 1000 ? String(count) : COMPACT.format(count));

/**
 * @param {number | string} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {number} seconds */
export function duration(seconds) {
  const rounded = Number(seconds.toPrecision(3));
  /** @type {[number, string]} */
  const [scale, unit] = rounded >= 1 ? [1, "s"] : rounded >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return `${Number((rounded * scale).toPrecision(3))} ${unit}`;
}

// Shows the colour of each region that a sentence names.

import { html } from "../dom.js";
import { markOf } from "../regions.js";
import { oneTo } from "../squares.js";
import { tintOf } from "../tiles.js";

/** The marks after "region" or "regions", as in "regions A, C and D". */
const NAMED = /(?<=\b[Rr]egions? (?:(?:[A-Z]|\d+)(?:,| and| or) )*)([A-Z]|\d+)\b/;

/**
 * @param {HTMLElement} part
 * @param {number} n
 */
export function withSwatches(part, n) {
  const marks = oneTo(n).map((region) => markOf(region, n));
  /** @param {string} text Every second one is a mark. */
  const shown = (text, index = 0) =>
    index % 2 === 1 && marks.includes(text)
      ? html("span", { class: `swatch ${tintOf(marks.indexOf(text) + 1)}` }, text)
      : text;
  for (const child of [...part.childNodes]) {
    if (child instanceof HTMLElement) withSwatches(child, n);
    else child.replaceWith(...(child.textContent ?? "").split(NAMED).map(shown));
  }
  return part;
}

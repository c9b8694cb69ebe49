// The address holds the whole state, after its "#". Saved addresses are a promise: add fields, never change one.

/** @import { Board, Fields, Rules, Square } from "./types.js" */
import { regionsField, remarked } from "./regions.js";
import { inReadingOrder, key, nameOf, squareCalled } from "./squares.js";

/** Browsers refuse a page that rewrites its address much more often. */
const REWRITE_INTERVAL = 320;

/** @type {string | undefined} */
let pending;
let isResting = false;

/** The address as it was last read or written. Any other is the user's, and is about to be opened. */
let own = "";

/** It may be one more field, or be put after the whole of another address. */
const EMBED = /[#&]embed(=1)?(?=&|$)/;

export const isEmbedded = () => EMBED.test(own);

/** @param {Fields} fields */
export function linkTo(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#${text.replaceAll("%2C", ",").replaceAll("%3A", ":")}${isEmbedded() ? "&embed" : ""}`;
}

/** @param {Fields} fields */
export function remember(fields) {
  pending = linkTo(fields);
  if (!isResting) rewrite();
}

/** Brings the address up to date at once. */
export function flush() {
  try {
    if (pending && pending !== own && location.hash === own) {
      history.replaceState(null, "", pending);
      own = location.hash;
    }
    pending = undefined;
  } catch {
    // Too many at once for this browser: it stays pending, for the next turn.
  }
}

function rewrite() {
  isResting = pending !== undefined;
  if (isResting) setTimeout(rewrite, REWRITE_INTERVAL);
  flush();
}

/** Takes the address as the truth, in place of anything not yet written to it. */
export function readAddress() {
  pending = undefined;
  own = location.hash;
  return new URLSearchParams(own.replace(EMBED, "&").slice(1));
}

/**
 * @param {URLSearchParams} address
 * @param {string} name
 */
export const listIn = (address, name) => (address.get(name) ?? "").split(",").filter(Boolean);

/**
 * @param {string} name
 * @param {string} text
 * @param {[number, number]} range
 */
export function wholeNumber(name, text, [least, most]) {
  const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new Error(`${name} must be a whole number from ${least} to ${most}, and not “${text}”`);
}

/**
 * @param {URLSearchParams} address
 * @param {string} name
 * @param {number} absent
 * @param {[number, number]} range
 */
export function numberIn(address, name, absent, range = [0, Number.MAX_SAFE_INTEGER]) {
  const text = address.get(name);
  return text === null ? absent : wholeNumber(name, text, range);
}

/**
 * @template Item
 * @param {string} what
 * @param {string} name
 * @param {Item[]} items
 * @param {(item: Item) => string} nameOfItem
 */
export function oneOf(what, name, items, nameOfItem = String) {
  const found = items.find((item) => nameOfItem(item) === name);
  if (found === undefined) throw new Error(`${what} can’t be “${name}”`);
  return found;
}

/**
 * @param {URLSearchParams} address
 * @param {string} name
 * @param {number} n
 */
export function squaresIn(address, name, n) {
  const squares = listIn(address, name).map((text) => {
    const square = squareCalled(text, n);
    if (!square) throw new Error(`“${text}” is not a square of the ${n} × ${n} board`);
    return square;
  });
  return [...new Map(squares.map((square) => [key(square), square])).values()];
}

/**
 * @param {URLSearchParams} address
 * @param {"regions" | "painting"} name
 * @param {number} maxSize
 */
export function regionsIn(address, name, maxSize) {
  const rows = listIn(address, name);
  if (rows.length > maxSize) throw new Error(`${name} can have up to ${maxSize} rows, and not ${rows.length}`);
  return rows.length > 0 ? remarked(rows, { isWhole: name === "regions" }) : undefined;
}

/**
 * @param {URLSearchParams} address
 * @param {number} maxSize
 * @returns {Rules}
 */
function rulesIn(address, maxSize) {
  const names = listIn(address, "rules").map((name) => oneOf("a rule", name, ["torus", "superqueens", "regions"]));
  const [torus, superqueens] = ["torus", "superqueens"].map((name) => names.includes(name) || undefined);
  const regions = regionsIn(address, "regions", maxSize);
  if (!regions && names.includes("regions")) throw new Error("its rules are regions, but it has none");
  if (regions && (torus || superqueens)) throw new Error("regions don’t combine with the torus or superqueens");
  return { torus, superqueens, regions };
}

/**
 * @param {URLSearchParams} address
 * @param {number} maxSize
 * @returns {Board}
 */
export function boardIn(address, maxSize) {
  const rules = rulesIn(address, maxSize);
  const n = numberIn(address, "n", rules.regions?.length ?? 8, [1, maxSize]);
  if (rules.regions && rules.regions.length !== n) throw new Error(`its regions are not of the ${n} × ${n} board`);
  const sum = listIn(address, "sums").map((text) => wholeNumber("a sum", text, [2, 2 * n]));
  const difference = listIn(address, "differences").map((text) => wholeNumber("a difference", text, [1 - n, n - 1]));
  const board = { n, ...rules, queens: squaresIn(address, "queens", n), blocked: squaresIn(address, "blocked", n) };
  return sum.length + difference.length > 0 ? { ...board, diagonals: { sum, difference } } : board;
}

/**
 * @param {Square[]} squares
 * @param {number} n
 */
export function squaresField(squares, n) {
  return inReadingOrder(squares)
    .map((square) => nameOf(square, n))
    .join(",");
}

/**
 * @param {Board} board
 * @returns {Fields}
 */
export function boardFields({ n, torus, superqueens, regions, queens, blocked, diagonals }) {
  return {
    n,
    rules: [torus && "torus", superqueens && "superqueens"].filter(Boolean).join(","),
    regions: regionsField(regions),
    queens: squaresField(queens, n),
    blocked: squaresField(blocked, n),
    sums: diagonals?.sum.join(","),
    differences: diagonals?.difference.join(","),
  };
}

// What is being watched, and how the address holds it.

/** @import { About, Algorithm, Fields, RunRequest } from "../types.js" */
import { listIn, numberIn, oneOf } from "../address.js";
import { game } from "../game.js";
import { cleared, neighbours } from "../rules.js";
import { emptyBoard, hasOneInEach, includes, isEmpty } from "../squares.js";

/** @typedef {{ algorithm: Algorithm, options: Record<string, string> }} Entrant */
/** @typedef {{ entrants: Entrant[], seed: number, all: boolean, calls: boolean }} Settings */

/** The fields for the first algorithm, and for the one beside it. */
const FIELDS = /** @type {const} */ ([
  ["algorithm", "options"],
  ["beside", "beside-options"],
]);

/**
 * @param {About} about
 * @param {string} name
 */
export const algorithmCalled = (about, name) => oneOf("an algorithm", name, about.algorithms, (known) => known.name);

/**
 * @param {URLSearchParams} address
 * @param {About} about
 * @returns {Settings}
 */
export function settingsIn(address, about) {
  const entrants = FIELDS.flatMap(([field, optionsField], index) => {
    const name = address.get(field) ?? (index === 0 ? about.algorithms[0]?.name : undefined);
    if (name === undefined) return [];
    const algorithm = algorithmCalled(about, name);
    const options = listIn(address, optionsField).map((pair) => {
      const [option = "", value = ""] = pair.split(":");
      return [oneOf(`an option of ${name}`, option, algorithm.options, (known) => known.name).name, value];
    });
    return [{ algorithm, options: Object.fromEntries(options) }];
  });
  // Calls change the steps' numbers, so an address that names a step has them only if it says so.
  const calls = numberIn(address, "calls", address.has("step") ? 0 : 1, [0, 1]) === 1;
  return { entrants, seed: numberIn(address, "seed", 1), all: numberIn(address, "all", 1, [0, 1]) === 1, calls };
}

/**
 * @param {Settings} settings
 * @returns {Fields}
 */
export function settingsFields({ entrants, seed, all, calls }) {
  const named = FIELDS.flatMap(([field, optionsField], index) => {
    const options = Object.entries(entrants[index]?.options ?? {}).map((pair) => pair.join(":"));
    return [
      [field, entrants[index]?.algorithm.name],
      [optionsField, options.join(",")],
    ];
  });
  const isRandom = entrants.some(({ algorithm }) => algorithm.random);
  return { ...Object.fromEntries(named), seed: isRandom ? seed : undefined, all: all ? "" : 0, calls: calls ? 1 : "" };
}

/** @param {Algorithm} algorithm */
function takesStart({ start: kind }) {
  const { board, start } = game.position;
  return kind !== "none" && start.length > 0 && (kind !== "permutation" || hasOneInEach(start, board.n, "row"));
}

/** @param {Algorithm} algorithm A sentence on what it can't use of the board, or nothing. */
export function whatIsLeftOut(algorithm) {
  const { board, start } = game.position;
  if (algorithm.start !== "none" && start.length > 0 && !takesStart(algorithm)) {
    return "It can start only from a queen in each row and each column, so the start that is set is left out.";
  }
  if (algorithm.complete && neighbours(board.queens, board).length > 0) {
    return "Queens on your board attack each other, so no solution keeps them all. Take one off, or press Clear.";
  }
  const hasUsedQueens =
    board.blocked.length === 0 && takesStart(algorithm) && start.every((at) => includes(board.queens, at));
  if (algorithm.complete || isEmpty(board) || hasUsedQueens) return "";
  return "It takes no fixed queens or blocked squares, so your board’s are left out here.";
}

/**
 * @param {Settings} settings
 * @returns {RunRequest[]}
 */
export function requestsFor({ entrants, ...common }) {
  const { board, start } = game.position;
  return entrants.map(({ algorithm, options }) => ({
    algorithm: algorithm.name,
    options,
    board: algorithm.complete ? board : cleared(board),
    start: takesStart(algorithm) ? { ...emptyBoard(board.n), queens: start } : undefined,
    ...common,
  }));
}

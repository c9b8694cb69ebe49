// What is being watched, and how the address holds it.

/** @import { About, Algorithm, Board, Fields, RunRequest } from "../types.js" */
import { boardFields, boardIn, listIn, numberIn, oneOf } from "../address.js";
import { isEmpty } from "../squares.js";

/** @typedef {{ algorithm: Algorithm, options: Record<string, string> }} Entrant */
/** @typedef {{ entrants: Entrant[], board: Board, seed: number, all: boolean }} Settings */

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
  const board = boardIn(address, about.limits.size);
  const entrants = FIELDS.flatMap(([field, optionsField], index) => {
    const name = address.get(field) ?? (index === 0 ? about.algorithms[0]?.name : undefined);
    if (name === undefined) return [];
    const algorithm = algorithmCalled(about, name);
    if (!algorithm.complete && !isEmpty(board)) throw new Error(`${name} takes only an empty board`);
    const options = listIn(address, optionsField).map((pair) => {
      const [option = "", value = ""] = pair.split(":");
      return [oneOf(`an option of ${name}`, option, algorithm.options, (known) => known.name).name, value];
    });
    return [{ algorithm, options: Object.fromEntries(options) }];
  });
  return { entrants, board, seed: numberIn(address, "seed", 1), all: numberIn(address, "all", 1, [0, 1]) === 1 };
}

/**
 * @param {Settings} settings
 * @returns {Fields}
 */
export function settingsFields({ entrants, board, seed, all }) {
  const named = FIELDS.flatMap(([field, optionsField], index) => {
    const options = Object.entries(entrants[index]?.options ?? {}).map((pair) => pair.join(":"));
    return [
      [field, entrants[index]?.algorithm.name],
      [optionsField, options.join(",")],
    ];
  });
  const isRandom = entrants.some(({ algorithm }) => algorithm.random);
  return { ...Object.fromEntries(named), ...boardFields(board), seed: isRandom ? seed : undefined, all: all ? "" : 0 };
}

/**
 * @param {Settings} settings
 * @returns {RunRequest[]}
 */
export function requestsFor({ entrants, board, seed, all }) {
  return entrants.map(({ algorithm, options }) => ({ algorithm: algorithm.name, options, board, seed, all }));
}

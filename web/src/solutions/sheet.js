// A page of solutions, and one solution's rotations and reflections, as small boards.

/** @import { Solution } from "../types.js" */
import { showThumbnail } from "../board.js";
import { element, html, setAttributes, setText, showEach } from "../dom.js";
import { byRow } from "../squares.js";
import { grouped } from "../words.js";

/** @type {Record<string, [string, string]>} A caption, and what it means. */
export const TURNS = {
  identity: ["as it is", "as it is"],
  "rotate-90": ["turn 90°", "turned 90° clockwise"],
  "rotate-180": ["turn 180°", "turned 180°"],
  "rotate-270": ["turn 270°", "turned 270° clockwise"],
  "flip-left-right": ["flip ↔", "flipped left to right"],
  "flip-top-bottom": ["flip ↕", "flipped top to bottom"],
  transpose: ["flip \\", "flipped in the diagonal from the top left"],
  "anti-transpose": ["flip /", "flipped in the diagonal from the top right"],
};

/** @type {Record<string, [string, string]>} A badge, and a sentence. */
export const SYMMETRIES = {
  none: ["", "No symmetry: its eight rotations and reflections all differ."],
  "half-turn": ["½", "Half-turn symmetry: it is the same upside down, so only four of its eight images differ."],
  "quarter-turn": [
    "¼",
    "Quarter-turn symmetry: every turn leaves it the same, so only two of its eight images differ.",
  ],
  full: ["", "Every rotation and reflection leaves it the same."],
};

/**
 * @param {Solution[]} page
 * @param {Solution} solution
 * @param {string} shownTurn
 * @param {{ turn: (index: number) => void, solution: (index: number) => void }} choices Each hears of a place in its list.
 */
export function showSheet(page, solution, shownTurn, choices) {
  /** @param {(index: number) => void} choose */
  const button = (choose) => () => {
    const made = html("button", { type: "button" });
    made.addEventListener("click", () => choose([...(made.parentElement?.children ?? [])].indexOf(made)));
    return made;
  };
  const imageButton = button(choices.turn);
  showEach(element("solutions-images"), solution.images, imageButton, (shown, { turn, columns }) => {
    const [caption, meaning] = TURNS[turn] ?? [turn, turn];
    const isSame = turn !== "identity" && columns.join() === solution.columns.join();
    setAttributes(shown, { "aria-pressed": turn === shownTurn, title: meaning, class: isSame ? "symmetric" : "" });
    showThumbnail(shown, byRow(columns), isSame ? `${caption} (same)` : caption);
  });

  const pageButton = button(choices.solution);
  showEach(element("solutions-page"), page, pageButton, (shown, { number, columns, symmetry }) => {
    const badge = SYMMETRIES[symmetry]?.[0];
    const title = `Solution ${grouped(number)}${badge ? `, with ${symmetry} symmetry` : ""}`;
    setAttributes(shown, { "aria-pressed": number === solution.number, title, class: badge ? "symmetric" : "" });
    showThumbnail(shown, byRow(columns), grouped(number) + (badge ? ` · ${badge} turn` : ""));
  });
  const [first, last] = [page[0], page.at(-1)].map((one) => grouped(one?.number ?? 0));
  setText(element("solutions-range"), first === last ? `Number ${first}` : `Numbers ${first} to ${last}`);
}

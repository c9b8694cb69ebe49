// What the views share above the board: the line that says what to do, the size, the tools, and undo.

/** @import { Tool } from "./types.js" */
import { element, enable, html, input, onClick, setAttributes, setText } from "./dom.js";
import { numberField } from "./field.js";
import { game, resized, withNoClues } from "./game.js";
import { cleared, goalOf } from "./rules.js";

/** @type {Tool[]} */
let tools = [];
let chosen = "";
let onChoice = () => {};

const showSize = numberField("size", (n) => {
  if (n !== game.board.n) game.set(resized(game.position, n), `The size is now ${n}. What still fits has stayed.`);
});

/** @param {number} maxSize */
export function setUpToolbar(maxSize) {
  input("size").max = String(maxSize);
  onClick("undo", () => game.undo());
  onClick("redo", () => game.redo());
  onClick("clear", () => {
    if (hasOwnMoves()) game.set({ board: game.puzzle, start: [] }, "Cleared. Undo brings it back.");
    else game.set(withNoClues(cleared(game.board)), "The clues are gone. Undo brings them back.");
  });
  onClick("more", () => {
    setAttributes(element("more"), { "aria-expanded": document.body.classList.toggle("expanded") });
  });
}

function hasOwnMoves() {
  const { board, clues, start } = game.position;
  return board.queens.length + board.blocked.length > clues.length || start.length > 0;
}

/** The name of what a click on the board does. */
export const tool = () => chosen;

/** For an address, which leaves out the first tool. */
export const toolField = () => (chosen === tools[0]?.name ? "" : chosen);

/**
 * @param {Tool[]} offered
 * @param {string | null} wanted The first is taken if this is not among them.
 * @param {() => void} listen Hears of the user's choice.
 */
export function offerTools(offered, wanted, listen) {
  const isSame = offered.length === tools.length && offered.every((one, index) => one === tools[index]);
  [tools, onChoice] = [offered, listen];
  chosen = (offered.find(({ name }) => name === wanted) ?? offered[0])?.name ?? "";
  if (!isSame) element("tools").replaceChildren(...offered.map(segment));
  showToolbar();
}

/** @param {Tool} tool */
function segment({ name, label }) {
  const radio = html("input", { type: "radio", name: "tool", id: `tool-${name}` });
  radio.addEventListener("change", () => {
    chosen = name;
    showToolbar();
    onChoice();
  });
  return html("label", {}, radio, label);
}

export function showToolbar() {
  const { board, clues } = game.position;
  const hasClues = clues.length > 0 || board.diagonals !== undefined;
  showSize(board.n);
  input("size").disabled = board.regions !== undefined;
  if (chosen) input(`tool-${chosen}`).checked = true;
  element("tools").hidden = tools.length < 2;
  setText(element("goal"), goalOf(board));
  setText(element("how"), tools.find(({ name }) => name === chosen)?.how ?? "");
  enable("undo", game.canUndo);
  enable("redo", game.canRedo);
  enable("clear", hasOwnMoves() || hasClues);
  setText(element("clear"), hasClues && !hasOwnMoves() ? "Remove clues" : "Clear");
}

// The choice of the board's rules, and what the views that have only the plain board say of any other.

/** @import { Rules } from "./types.js" */
import { element, html, onClick, select, setText } from "./dom.js";
import { game, withNoClues } from "./game.js";
import { isPlain, nameOfRules } from "./rules.js";
import { emptyBoard } from "./squares.js";

/** @type {Record<string, Rules>} Regions are not among them, since they need a puzzle. */
const CHOICES = {
  plain: {},
  torus: { torus: true },
  superqueens: { superqueens: true },
  both: { torus: true, superqueens: true },
};

/** @param {Rules} rules What is on the board stays, unless it belongs to a puzzle with regions. */
function choose({ torus, superqueens }) {
  const { board, ...rest } = game.board.regions ? withNoClues(emptyBoard(game.board.n)) : game.position;
  const news = `The rules are now those of ${nameOfRules({ torus, superqueens })}. Undo brings the others back.`;
  game.set({ ...rest, board: { ...board, torus, superqueens } }, news);
}

export function setUpChooser() {
  const list = select("rules");
  list.append(...[...Object.keys(CHOICES), "regions"].map((name) => html("option", {}, name)));
  list.addEventListener("change", () => {
    const rules = CHOICES[list.value];
    if (rules) return choose(rules);
    element("tab-regions").focus();
    element("tab-regions").click();
  });
  onClick("use-plain", () => {
    choose({});
    element(`tab-${document.body.dataset.view}`).focus();
  });
}

/** @param {string} view */
export function showRules(view) {
  const [{ board }, name] = [game, nameOfRules(game.board)];
  select("rules").value = Object.entries(CHOICES).find(([, rules]) => nameOfRules(rules) === name)?.[0] ?? "regions";
  const note = {
    watch: `These algorithms know only the plain board, so they can’t be watched with ${name}.`,
    compare: `These algorithms know only the plain board, so a race is run on that, and not with ${name}.`,
  }[view];
  element("rules-label").hidden = view === "watch";
  element("plain-only").hidden = isPlain(board) || !note;
  setText(element("plain-only-text"), note ?? "");
}

// Gives the keys to the view that is showing, unless a control needs them, and lists them.

/** @import { View } from "./types.js" */
import { dialog, element, html } from "./dom.js";
import { game } from "./game.js";
import { cancelSlowWork, dismiss } from "./status.js";
import { capitalised } from "./words.js";

/** @type {View["shortcuts"]} */
const FOR_THE_BOARD = { "Ctrl+Z": () => game.undo(), "Ctrl+Shift+Z": () => game.redo(), "Ctrl+Y": () => game.redo() };

/** @param {View} view */
export function showKeys(view) {
  /** @type {View["keys"]} */
  const keys = [...view.keys];
  if (view.refresh) keys.push([["Ctrl+Z", "Ctrl+Shift+Z"], "Undo or redo a change to the board"]);
  keys.push([["Esc"], "Cancel long work"], [["?"], "Show these keys"]);
  element("keys-list").replaceChildren(
    ...keys.flatMap(([names, effect]) => [
      html("dt", {}, ...names.map((name) => html("kbd", {}, name))),
      html("dd", {}, effect),
    ]),
  );
  dialog("keys").showModal();
}

/** @type {EventTarget | null} A control that was clicked has the focus, but its user's keys are meant for the view. */
let clicked = null;
addEventListener("pointerdown", ({ target }) => {
  clicked =
    target instanceof Element ? (target.closest("label")?.control ?? target.closest("button, input, select")) : null;
});
addEventListener("focusin", ({ target }) => {
  if (target !== clicked) clicked = null;
});

/** @param {KeyboardEvent} event Whether the control that has the focus uses this key itself. */
function isTaken({ target, key, defaultPrevented }) {
  if (defaultPrevented || !(target instanceof Element) || document.querySelector("dialog[open]")) return true;
  if (target.matches("textarea, [type=number], [type=text]")) return key !== "Escape";
  if (target === clicked) return false;
  if (target.matches("select")) return key !== "Escape";
  if (target.matches("[type=range], [type=radio]") && /^(Arrow|Home|End|Page)/.test(key)) return true;
  return key === " " && target.matches("button, summary, [type=checkbox], [type=radio]");
}

/**
 * @param {KeyboardEvent} event
 * @param {View} view
 */
export function onKey(event, view) {
  if (isTaken(event) || event.altKey) return;
  if (event.key === "?") return showKeys(view);
  if (event.key === "Escape") {
    cancelSlowWork();
    dismiss();
  }
  const modifiers = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "");
  const action = { ...(view.refresh && FOR_THE_BOARD), ...view.shortcuts }[modifiers + capitalised(event.key)];
  if (!action) return;
  event.preventDefault();
  action();
}

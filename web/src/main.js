// Starts the page, and gives the address and the keys to the view that is showing.

/** @import { View } from "./types.js" */
import { flush, linkTo, oneOf, readAddress } from "./address.js";
import { connection, fetchAbout, keepListening } from "./api.js";
import { CompareView } from "./compare/view.js";
import { dialog, element, html, onClick, setAttributes } from "./dom.js";
import { PlayView } from "./play/view.js";
import { SolutionsView } from "./solutions.js";
import { cancelSlowWork, causeOf, dismiss, notify } from "./status.js";
import { WatchView } from "./watch/view.js";
import { capitalised } from "./words.js";

const THEME_KEY = "queens-theme";

/** @param {(storage: Storage) => string | null | undefined} use A browser may refuse storage altogether. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function setUpTheme() {
  const root = document.documentElement;
  setAttributes(root, { "data-theme": withStorage((storage) => storage.getItem(THEME_KEY)) ?? undefined });
  onClick("theme", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (root.dataset.theme ?? usual) === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    withStorage(
      (storage) => void (theme === usual ? storage.removeItem(THEME_KEY) : storage.setItem(THEME_KEY, theme)),
    );
  });
}

/** @param {View} view */
function showKeys(view) {
  /** @type {View["keys"]} */
  const keys = [...view.keys, [["Esc"], "Cancel long work"], [["?"], "Show these keys"]];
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
function onKey(event, view) {
  if (isTaken(event) || event.altKey) return;
  if (event.key === "?") return showKeys(view);
  if (event.key === "Escape") {
    cancelSlowWork();
    dismiss();
  }
  const modifiers = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "");
  const action = view.shortcuts[modifiers + capitalised(event.key)];
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {[string, View][]} views */
function route(views) {
  const [first] = views;
  if (!first) return;
  let [name, view] = first;

  const open = () => {
    const address = readAddress();
    view.close();
    dismiss();
    try {
      [name, view] = oneOf("view", address.get("view") ?? first[0], views, ([known]) => known);
      show();
      view.open(address);
    } catch (fault) {
      notify(`That address has a fault, so it was not opened: ${causeOf(fault)}.`);
      show();
      view.open(new URLSearchParams(linkTo(view.fields()).slice(1)));
    }
  };
  const show = () => {
    document.title = `${capitalised(name)} · queens`;
    for (const [other, otherView] of views) {
      element(`view-${other}`).hidden = other !== name;
      const href = linkTo(otherView.fields());
      setAttributes(element(`tab-${other}`), { href, "aria-current": other === name ? "page" : undefined });
    }
  };

  // A link is followed after this, so Back returns to the very moment that was left.
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("a[href^='#']"))) return;
    flush();
    show();
  });
  addEventListener("hashchange", open);
  addEventListener("keydown", (event) => onKey(event, view));
  onClick("show-keys", () => showKeys(view));
  connection.addEventListener("found", () => {
    flush();
    open();
  });
  open();
}

setUpTheme();
for (const change of ["lost", "found"]) {
  connection.addEventListener(change, () => {
    element("lost").hidden = change === "found";
  });
}
const about = await fetchAbout();
route([
  ["watch", new WatchView(about)],
  ["play", new PlayView(about)],
  ["solutions", new SolutionsView(about)],
  ["compare", new CompareView(about)],
]);
keepListening();

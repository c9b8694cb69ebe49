// Starts the page, and gives the address and the keys to the view that is showing.

/** @import { About, View } from "./types.js" */
import { flush, linkTo, oneOf, readAddress } from "./address.js";
import { connection, fetchAbout, keepListening } from "./api.js";
import { dialog, element, html, onClick, setAttributes } from "./dom.js";
import { cancelSlowWork, causeOf, dismiss, notify } from "./status.js";
import { WatchView } from "./watch/view.js";
import { capitalised } from "./words.js";

const THEME_KEY = "queens-theme";

/** @type {[string, (about: About) => Promise<View>][]} The first board doesn't wait for the other views' files. */
const MAKERS = [
  ["watch", async (about) => new WatchView(about)],
  ["play", async (about) => new (await import("./play/view.js")).PlayView(about)],
  ["solutions", async (about) => new (await import("./solutions.js")).SolutionsView(about)],
  ["compare", async (about) => new (await import("./compare/view.js")).CompareView(about)],
];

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

/** @param {About} about */
async function route(about) {
  /** @type {Map<string, Promise<View>>} */
  const making = new Map();
  /** @type {Map<string, View>} */
  const views = new Map();
  /** @param {string} name */
  const viewCalled = async (name) => {
    const made = making.get(name) ?? oneOf("view", name, MAKERS, ([known]) => known)[1](about);
    making.set(name, made);
    views.set(name, await made);
    return made;
  };
  let [name, view] = ["watch", await viewCalled("watch")];

  const open = async () => {
    const [address, hash] = [readAddress(), location.hash];
    view.close();
    dismiss();
    try {
      const wanted = address.get("view") ?? "watch";
      const next = await viewCalled(wanted);
      if (location.hash !== hash) return;
      [name, view] = [wanted, next];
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
    for (const [other] of MAKERS) {
      element(`view-${other}`).hidden = other !== name;
      const href = linkTo(views.get(other)?.fields() ?? { view: other });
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
  await open();
  // All are fetched soon, so that they still open if the server stops.
  requestAnimationFrame(() => setTimeout(() => Promise.allSettled(MAKERS.map(([other]) => viewCalled(other)))));
}

setUpTheme();
for (const change of ["lost", "found"]) {
  connection.addEventListener(change, () => {
    element("lost").hidden = change === "found";
  });
}
await route(await fetchAbout());
keepListening();

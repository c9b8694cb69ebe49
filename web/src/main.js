// Starts the page, and gives the address and the board's changes to the view that is showing.

/** @import { About, View } from "./types.js" */
import { flush, isEmbedded, linkTo, oneOf, readAddress } from "./address.js";
import { connection, fetchAbout, keepListening, ServerLost } from "./api.js";
import { setUpChooser, showRules } from "./chooser.js";
import { copy } from "./clipboard.js";
import { element, onClick, setAttributes } from "./dom.js";
import { game, positionFields } from "./game.js";
import { onKey, showKeys } from "./keys.js";
import { causeOf, complain, dismiss, notify } from "./status.js";
import { setUpTheme } from "./theme.js";
import { setUpToolbar, showToolbar } from "./toolbar.js";
import { WatchView } from "./watch/view.js";
import { capitalised } from "./words.js";

/** @type {[string, () => Promise<new (about: About) => View>][]} The first board doesn't wait for the other views' files. */
const KINDS = [
  ["watch", async () => WatchView],
  ["play", async () => (await import("./play/view.js")).PlayView],
  ["regions", async () => (await import("./regions/view.js")).RegionsView],
  ["solutions", async () => (await import("./solutions/view.js")).SolutionsView],
  ["compare", async () => (await import("./compare/view.js")).CompareView],
];

/** A browser never asks again for a module that it failed to get, so only a reload brings it. */
let isIncomplete = false;

function lackFiles() {
  isIncomplete = true;
  element("lost").hidden = false;
  return Promise.reject(new ServerLost());
}

/**
 * @param {string} name
 * @param {Map<string, View>} views Those that have been made.
 */
function showTabs(name, views) {
  document.title = `${capitalised(name)} · queens`;
  setAttributes(document.body, { "data-view": name, "data-embedded": isEmbedded() || undefined });
  for (const [other] of KINDS) {
    for (const part of document.querySelectorAll(`[data-in=${other}]`)) part.toggleAttribute("hidden", other !== name);
    const board = other === "compare" ? {} : positionFields(game.position);
    const href = linkTo(views.get(other)?.fields() ?? { view: other, ...board });
    setAttributes(element(`tab-${other}`), { href, "aria-current": other === name ? "page" : undefined });
  }
  for (const id of ["toolbar", "intro"]) element(id).hidden = name === "compare" || name === "regions";
  showRules(name);
}

/** @param {About} about */
async function route(about) {
  /** @type {Map<string, View>} */
  const views = new Map();
  /** @param {string} name */
  const viewCalled = async (name) => {
    const Kind = await oneOf("view", name, KINDS, ([known]) => known)[1]().catch(lackFiles);
    const made = views.get(name) ?? new Kind(about);
    views.set(name, made);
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
      showTabs(name, views);
      view.open(address);
    } catch (fault) {
      if (!(fault instanceof ServerLost)) notify(`That address has a fault, so it was not opened: ${causeOf(fault)}.`);
      view.open(new URLSearchParams(linkTo(view.fields()).slice(1)));
    }
    showTabs(name, views);
  };

  game.onChange = (news) => {
    view.refresh?.(news);
    showToolbar();
    showTabs(name, views);
    flush();
  };
  // A link is followed after this, so Back returns to the very moment that was left.
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("a[href^='#']"))) return;
    flush();
    showTabs(name, views);
  });
  addEventListener("hashchange", open);
  addEventListener("keydown", (event) => onKey(event, view));
  onClick("show-keys", () => showKeys(view));
  onClick("copy-link", async () => {
    const done = await copy(Promise.resolve(new Blob([new URL(linkTo(view.fields()), location.href).href])));
    if (done) notify("Copied a link to what is on screen.", { isBrief: true });
  });
  connection.addEventListener("found", () => {
    flush();
    open();
  });
  setUpToolbar(about.limits.size);
  setUpChooser();
  await open();
  // All are fetched soon, so that they still open if the server stops.
  requestAnimationFrame(() => setTimeout(() => Promise.allSettled(KINDS.map(([other]) => viewCalled(other)))));
}

setUpTheme();
for (const change of ["lost", "found"]) {
  connection.addEventListener(change, () => {
    element("lost").hidden = change === "found";
    if (change === "found" && isIncomplete) location.reload();
  });
}
await fetchAbout()
  .catch((fault) => (fault instanceof ServerLost ? lackFiles() : Promise.reject(fault)))
  .then(route, complain);
keepListening();

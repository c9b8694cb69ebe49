// Puts the engine's verdicts and hints into words and marks.

/** @import { Hint, Mark, Scene, Square, Verdict } from "../types.js" */
import { linkTo } from "../address.js";
import { marked } from "../board.js";
import { html } from "../dom.js";
import { game, positionFields } from "../game.js";
import { isPlain } from "../rules.js";
import { counted, grouped, sentence } from "../words.js";

/**
 * @typedef {object} Marking
 * @property {Mark[]} marks
 * @property {Scene["bands"]} [bands]
 * @property {Square[]} [lit]
 * @property {Square[][]} [steps] The squares that each step of a hint rules out.
 */
/** @typedef {Marking & { parts: HTMLElement[] }} Advice */

/** @param {Marking} marking */
export function sceneParts({ marks, bands = [], lit = [], steps = [] }) {
  const numbers = steps.flatMap((squares, index) =>
    squares.map((square) => ({ square, text: `×${index + 1}`, kind: "ruled-out" })),
  );
  return { marks, bands, lit, numbers };
}

/**
 * @param {string} lead
 * @param {string} rest
 */
const paragraph = (lead, rest = "") => html("p", {}, html("strong", {}, lead), rest && ` ${rest}`);

/**
 * @param {"ol" | "ul"} tag
 * @param {string[]} texts
 */
const list = (tag, texts) => html(tag, {}, ...texts.map((text) => html("li", {}, text)));

/** @param {[string, string, object][]} links Each has its text, its view and any more fields. */
function waysOn(links) {
  const open = links.filter(([, view]) => view !== "watch" || isPlain(game.board));
  const buttons = open.map(([text, view, fields]) =>
    html("a", { class: "button", href: linkTo({ view, ...positionFields(game.position), ...fields }) }, text),
  );
  return html("div", { class: "row" }, ...buttons);
}

/**
 * @param {Verdict} reply
 * @returns {Advice}
 */
export function adviceOnVerdict(reply) {
  const watching = { algorithm: "forward-checking", all: 0 };
  switch (reply.verdict) {
    case "conflict": {
      const more = reply.more > 0 ? [`And ${grouped(reply.more)} more.`] : [];
      const texts = [...reply.conflicts.map(({ text }) => sentence(text)), ...more];
      const squares = reply.conflicts.flatMap((conflict) => conflict.squares);
      return { parts: [paragraph("In conflict."), list("ul", texts)], marks: marked("clash", ...squares) };
    }
    case "solved":
      return { parts: [paragraph("Solved.", "Every row has a queen, and no two attack each other.")], marks: [] };
    case "completable": {
      const ways = `It can be completed in ${reply.exact ? "" : "at least "}${counted(reply.solutions, "way")}.`;
      /** @type {[string, string, object][]} */
      const browsing = [["Browse the completions", "solutions", {}]];
      // Where a moment's listing found no second solution, the list is out of reach.
      const canList = reply.exact || reply.solutions !== "1";
      const links = waysOn([["Watch it be completed", "watch", watching], ...(canList ? browsing : [])]);
      return { parts: [paragraph(ways, reply.exact ? "" : "A count would take too long."), links], marks: [] };
    }
    case "impossible": {
      const why = sentence(
        reply.reason ?? (reply.line ? `${reply.line} has no square left` : "a search has tried every way"),
      );
      const links = waysOn([["Watch a search fail", "watch", watching]]);
      return { parts: [paragraph("It can’t be completed.", why), links], marks: [] };
    }
    default:
      return {
        parts: [paragraph("Not known.", "The search found neither a solution nor a proof in time.")],
        marks: [],
      };
  }
}

/**
 * @param {Hint} hint
 * @param {() => void} follow
 * @returns {Advice}
 */
export function adviceOnHint({ action, square, crosses, squares, text, line, reasons }, follow) {
  if (action === "none") return { parts: [paragraph(text)], marks: [] };
  const hasRegions = game.board.regions !== undefined;
  const labels = {
    place: "Place it",
    remove: "Take it back",
    unblock: hasRegions ? "Take it off" : "Unblock it",
    cross: crosses.length > 1 ? "Cross them out" : "Cross it out",
  };
  const button = html("button", { type: "button" }, labels[action]);
  button.addEventListener("click", follow);
  const [move = "", ...why] = text.split(/(?<=:) /);
  const steps = reasons.map((reason) => reason.text);
  const argument =
    steps.length > 0 ? [html("p", {}, "That is so once the numbered squares are ruled out:"), list("ol", steps)] : [];

  const targets = action === "cross" || !square ? crosses : [square];
  /** @type {Record<string, Mark["kind"][]>} */
  const kinds = { place: ["vacated", "ghost"], cross: ["cross"] };
  const ruledOut = reasons.map((reason) => reason.ruled_out);
  // A band would be lost among the colours, and can't show a region.
  const isBand = line !== null && !hasRegions;
  return {
    parts: [paragraph(move, why.join(" ")), html("div", { class: "row" }, button), ...argument],
    marks: (kinds[action] ?? ["clash"]).flatMap((kind) => marked(kind, ...targets)),
    bands: isBand ? [line] : [],
    lit: isBand || (squares.length === 0 && !hasRegions) ? [] : [...squares, ...targets, ...ruledOut.flat()],
    steps: ruledOut,
  };
}

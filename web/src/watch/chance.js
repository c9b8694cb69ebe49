// Annealing's panel: the temperature, the chance of the move in hand, and the draw that decided it.

/** @import { Frame, Panel } from "../types.js" */
import { html, setAttributes, setText, svg } from "../dom.js";

/** @param {number | null | undefined} value To three figures, as in the sentences. */
function figure(value) {
  if (value === null || value === undefined) return "–";
  return value > 0 && value < 1e-4 ? value.toExponential(2) : String(Number(value.toPrecision(3)));
}

/** @returns {Panel} */
export function chancePanel() {
  const rows = ["Temperature", "Pairs added", "Chance", "Draw"].map((name) => ({ name, shown: html("dd") }));
  const [share, needle] = [svg("rect", { class: "share", y: 3, height: 8 }), svg("path", { class: "needle" })];
  const track = svg("rect", { class: "track", y: 3, width: 100, height: 8 });
  const gauge = svg("svg", { viewBox: "0 0 100 14", "aria-hidden": true }, track, share, needle);
  const outcome = html("p");
  /** @param {Frame} frame */
  const show = ({ state: { temperature, draws } }) => {
    const [latest] = draws;
    const values = [temperature, latest?.change, latest?.chance, latest?.draw];
    for (const [index, { shown }] of rows.entries()) setText(shown, figure(values[index]));
    setAttributes(share, { width: 100 * (latest?.chance ?? 0) });
    setAttributes(needle, { d: latest ? `M${100 * latest.draw} 0v14` : "" });
    setText(outcome, latest ? `The move is ${latest.draw < latest.chance ? "made" : "declined"}.` : "No draw.");
  };
  const list = html("dl", {}, ...rows.flatMap(({ name, shown }) => [html("dt", {}, name), shown]));
  const element = html("div", { class: "chance" }, html("h3", {}, "The draw"), list, gauge, outcome);
  return { element, show, isBesideCode: true };
}

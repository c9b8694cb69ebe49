// The panels of a method that keeps several boards: its generations, and a child between its parents.

/** @import { Child, Frame, Panel, Square, Step } from "../types.js" */
import { dotsOn, showThumbnail, smallBoard } from "../board.js";
import { html, setAttributes, setText, showEach, svg } from "../dom.js";
import { byColumn } from "../squares.js";

/** @param {Child} child */
const scoreOf = ({ fitness, attacked_queens, attacking_pairs }) =>
  String(fitness ?? attacked_queens ?? attacking_pairs);

/** @param {Child} child */
function scoreName({ fitness, attacked_queens }) {
  if (fitness !== undefined) return "fitness";
  return attacked_queens === undefined ? "attacking pairs" : "attacked queens";
}

/** @param {Step} step The numbers, in the last generation, of the boards that the child in hand comes from. */
export function parentsIn(step) {
  if ("parents" in step && step.parents) return step.parents;
  return "parent" in step && step.parent ? [step.parent] : [];
}

/** @param {string} name */
function generation(name) {
  const [heading, grid] = [html("h3"), html("div", { class: "brood", role: "img" })];
  const element = html("div", { class: name }, heading, grid);
  /** @type {Child[]} A step changes at most one, and there may be hundreds. */
  let drawn = [];
  /**
   * @param {string} title
   * @param {Child[]} members
   * @param {(child: number) => string} kindOf
   */
  const show = (title, members, kindOf) => {
    element.hidden = members.length === 0;
    setText(heading, members[0] ? `${title}, each with its ${scoreName(members[0])}` : title);
    setAttributes(grid, { "aria-label": members.map(scoreOf).join(", ") });
    const create = () => html("div");
    showEach(grid, members, create, (shown, member, index) => {
      setAttributes(shown, { class: kindOf(member.child), title: `Number ${member.child}` });
      if (member !== drawn[index]) showThumbnail(shown, byColumn(member.rows), scoreOf(member));
    });
    drawn = members;
  };
  return { element, show };
}

/** @returns {Panel} */
export function populationPanel() {
  const [elders, young] = [generation("elders"), generation("children")];
  /** @param {Frame} frame */
  const show = ({ state: { population, children, generation: number, best }, step }) => {
    const [parents, inHand] = [parentsIn(step), "child" in step ? step.child : undefined];
    const kinds = new Map(
      inHand ? parents.map((parent, place) => [parent, `parent-${place + 1}`]) : [[best, "current"]],
    );
    elders.show(`Generation ${number}`, population, (child) => kinds.get(child) ?? "");
    young.show(`Generation ${number + 1} so far`, children, (child) => (child === inHand ? "current" : ""));
  };
  return { element: html("div", {}, elders.element, young.element), show };
}

/**
 * @param {string} caption
 * @param {number} n
 * @param {Record<string, Square[]>} groups Queens, by the class that they are drawn in.
 * @param {number} [cut]
 */
function portrait(caption, n, groups, cut) {
  const pieces = Object.entries(groups).map(([kind, queens]) =>
    svg("path", { class: `pieces ${kind}`, d: dotsOn(queens) }),
  );
  const line = svg("path", { class: "cut", d: cut ? `M${cut * 100} 0V${n * 100}` : "" });
  return html("div", {}, smallBoard(n, ...pieces, line), caption);
}

/** @returns {Panel} */
export function familyPanel() {
  const holder = html("div", { class: "family" });
  /** @param {Frame} frame */
  const show = ({ board: { n }, state: { population }, step }) => {
    const parents = parentsIn(step);
    if (parents.length < 2 || !("child" in step))
      return holder.replaceChildren(html("p", {}, "No child is being bred."));
    const [cut, mutation] = ["cut" in step ? step.cut : undefined, "mutation" in step ? step.mutation : undefined];
    /** @param {number[]} rows */
    const halves = (rows) => [byColumn(rows).slice(0, cut), byColumn(rows).slice(cut)];
    const portraits = parents.map((parent, place) => {
      const parts = halves(population[parent - 1]?.rows ?? []);
      const groups = { [`parent-${place + 1}`]: parts[place] ?? [], unused: cut ? (parts[1 - place] ?? []) : [] };
      return portrait(`board ${parent}`, n, groups, cut);
    });
    const [first = [], second = []] = "rows" in step ? halves(step.rows) : [];
    const groups = { "parent-1": first, "parent-2": second, mutant: mutation ? [mutation] : [] };
    holder.replaceChildren(...portraits, portrait(`child ${step.child}`, n, groups, cut));
  };
  return { element: html("div", {}, html("h3", {}, "Parents and child"), holder), show, isBesideCode: true };
}

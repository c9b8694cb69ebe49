// The dialog that saves a run as a figure for a lecture.

/** @import { About, Algorithm, Figure } from "../types.js" */
/** @import { Run } from "./run.js" */
import { fetchFile } from "../api.js";
import { dialog, download, element, html, input, onClick, openDialog, select, setText } from "../dom.js";
import { causeOf } from "../status.js";
import { grouped, sentence } from "../words.js";
import { piecesFor } from "./scene.js";

/** @type {Record<string, string>} */
const TITLES = {
  tree: "The search tree, as SVG",
  dot: "The search tree, for Graphviz",
  sheet: "A sheet of numbered steps, as SVG",
  gif: "An animation, as GIF",
};

/** A figure starts out with at least this many steps. */
const USUAL_STEPS = 24;

/** @param {Figure | undefined} figure */
function limitsOf(figure) {
  if (!figure) return "It needs only the tikz package.";
  const { size, steps, placements } = figure.limits;
  return `Up to size ${size}, and ${steps ? `${grouped(steps)} steps` : `${grouped(placements ?? 0)} queens placed`}.`;
}

/**
 * @param {About} about
 * @param {{ algorithm: Algorithm, run: Run }[]} entrants
 * @param {number} step The one on screen.
 */
export function offerFigures({ figures }, entrants, step) {
  const [whose, kinds, from, to] = [
    select("figure-of"),
    select("figure-kind"),
    input("figure-from"),
    input("figure-to"),
  ];
  const [error, bar, closed] = [element("figure-error"), element("figure-bar"), openDialog("figure")];
  const chosen = () => figures.find(({ name }) => name === kinds.value);

  const showKinds = () => {
    const hasTree = entrants[whose.selectedIndex]?.algorithm.panels.includes("tree");
    const fitting = figures.filter(({ tree }) => hasTree || !tree);
    const options = fitting.map(({ name }) => html("option", { value: name }, TITLES[name] ?? name));
    kinds.replaceChildren(...options, html("option", { value: "tikz" }, "The board at this step, as TikZ"));
    showSteps();
  };
  // It ends at the step on screen, and starts as far back as it has room for.
  const showSteps = () => {
    const figure = chosen();
    to.valueAsNumber = figure ? Math.max(step, USUAL_STEPS) : step;
    from.valueAsNumber = figure ? Math.max(1, to.valueAsNumber - (figure.limits.steps ?? Infinity) + 1) : step;
    [from.disabled, to.disabled] = [!figure || figure.tree, !figure];
    setText(element("figure-limits"), limitsOf(figure));
    setText(error, "");
  };
  whose.replaceChildren(...entrants.map(({ algorithm }) => html("option", {}, algorithm.name)));
  [whose.onchange, kinds.onchange, bar.hidden] = [showKinds, showSteps, true];
  showKinds();

  element("figure-form").onsubmit = async (event) => {
    event.preventDefault();
    const [figure, run] = [chosen(), entrants[whose.selectedIndex]?.run];
    if (!run || !bar.hidden) return;
    const { request } = run;
    const frame = run.frameAt(step);
    // Some methods try two queens on one square.
    const queens = new Map((frame ? piecesFor(frame).pieces : []).map(({ square }) => [`${square}`, square]));
    const work = { signal: closed };
    bar.hidden = false;
    try {
      const { file } = await (figure
        ? fetchFile("figure", { run: request, kind: figure.name, from: from.valueAsNumber, to: to.valueAsNumber }, work)
        : fetchFile("write", { board: { ...request.board, queens: [...queens.values()] }, format: "tikz" }, work));
      download(`${request.algorithm}-${request.board.n}-${kinds.value}.${figure?.extension ?? "tex"}`, file);
      dialog("figure").close();
    } catch (fault) {
      if (closed.aborted) return;
      setText(error, sentence(causeOf(fault)));
      bar.hidden = true;
    }
  };
}

onClick("figure-cancel", () => dialog("figure").close());

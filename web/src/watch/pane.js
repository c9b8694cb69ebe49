// One algorithm at one step: its board, its sentence, its pseudocode and its state.

/** @import { Algorithm, Board, Frame, Square } from "../types.js" */
import { BoardPicture, sceneOf } from "../board.js";
import { html, setAttributes, setText } from "../dom.js";
import { makePointable, pointedAt } from "../pointing.js";
import { capitalised, grouped } from "../words.js";
import { panelsFor } from "./panels.js";
import { sceneFor } from "./scene.js";

/** The counter that the command line calls steps would be taken here for steps of the clock. */
const COUNTER_NAMES = new Map([
  ["steps", "moves"],
  ["local_optima", "local optima"],
]);

export class Pane {
  #picture = new BoardPicture();
  #sentence = html("p", { class: "sentence" });
  #legend = html("p", { class: "legend" });
  #caveat = html("p", { class: "caveat" });
  #counters;
  #lines;
  #panels;
  /** @type {Frame | undefined} */
  #frame;

  /**
   * @param {Algorithm} algorithm
   * @param {() => void} onPoint
   * @param {(square: Square) => void} setStart
   */
  constructor(algorithm, onPoint, setStart) {
    this.algorithm = algorithm;
    this.#counters = [/** @type {const} */ ("solutions"), ...algorithm.counters].map((name) => ({
      name,
      shown: html("dd"),
    }));
    this.#lines = algorithm.pseudocode.map((line) =>
      html("li", {}, html("span", {}, line.slice(0, line.search(/\S/))), html("span", {}, line.trimStart())),
    );
    this.#panels = panelsFor(algorithm);

    const counters = this.#counters.map(({ name, shown }) =>
      html("div", {}, html("dt", {}, capitalised(COUNTER_NAMES.get(name) ?? name)), shown),
    );
    const story = html(
      "div",
      { class: "story" },
      html("h2", {}, html("strong", {}, algorithm.name), ` ${algorithm.summary}.`),
      this.#caveat,
      this.#sentence,
      this.#legend,
      html("dl", { class: "counters" }, ...counters),
    );
    const code = html("div", {}, html("h3", {}, "Pseudocode"), html("ol", { class: "code" }, ...this.#lines));
    /** @param {boolean} isBesideCode */
    const placed = (isBesideCode) =>
      this.#panels.filter((panel) => (panel.isBesideCode ?? false) === isBesideCode).map((panel) => panel.element);
    const state = html(
      "div",
      { class: "state" },
      html("div", { class: "listing" }, code, ...placed(true)),
      ...placed(false),
    );
    const stage = html("div", { class: "stage" }, this.#picture.element);
    makePointable(stage, this.#picture, onPoint, setStart);
    this.element = html("div", { class: "pane" }, stage, story, state);
  }

  /**
   * Drops the last run, and shows the board until the first step of the next has come.
   * @param {Board} board
   * @param {string} caveat
   */
  begin(board, caveat) {
    this.#frame = undefined;
    this.#picture.draw(sceneOf(board, { queens: board.queens.map((square) => ({ square, kinds: ["fixed"] })) }));
    setAttributes(this.element, { "data-step": undefined });
    setText(this.#caveat, caveat);
    setText(this.#sentence, "");
  }

  /**
   * @param {Frame} frame
   * @param {{ isSpoken: boolean, isGliding: boolean }} manner
   */
  show(frame, { isSpoken, isGliding }) {
    const { state, step } = frame;
    const isNext = Math.abs(step.step - (this.#frame?.step.step ?? 0)) <= 1;
    this.#frame = frame;
    this.#picture.element.classList.toggle("gliding", isGliding && isNext && !("child" in step));
    const { scene, legend } = sceneFor(frame, this.algorithm, pointedAt());
    this.#picture.draw(scene);
    setAttributes(this.#legend, { "aria-live": pointedAt() && isSpoken ? "polite" : "off" });
    this.#legend.classList.toggle("answer", pointedAt() !== undefined);
    setText(this.#legend, legend);

    setAttributes(this.element, { "data-step": step.step });
    setAttributes(this.#sentence, { "aria-live": isSpoken ? "polite" : "off" });
    this.#sentence.classList.toggle("solution", step.event === "solution");
    setText(this.#sentence, step.text);
    for (const { name, shown } of this.#counters) setText(shown, grouped(state.counters[name]));

    const isInCode = step.step > 1 + frame.board.queens.length && step.event !== "end" && state.fixed < frame.board.n;
    this.#lines.forEach((line, index) => {
      setAttributes(line, { "aria-current": isInCode && index + 1 === step.line ? "step" : undefined });
    });
    for (const panel of this.#panels) panel.show(frame);
  }
}

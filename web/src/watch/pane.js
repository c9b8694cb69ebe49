// One algorithm at one step: its board, its sentence, its pseudocode and its state.

/** @import { Algorithm, Board, Frame, Square } from "../types.js" */
import { BoardPicture, sceneOf } from "../board.js";
import { html, setAttributes, setText } from "../dom.js";
import { DIRECTIONS, includes, isOn, nameOf, same } from "../squares.js";
import { capitalised, grouped } from "../words.js";
import { panelsFor } from "./panels.js";
import { attackersOf, sceneFor } from "./scene.js";

/** The counter that the command line calls steps would be taken here for steps of the clock. */
const COUNTER_NAMES = new Map([
  ["steps", "moves"],
  ["local_optima", "local optima"],
]);

export class Pane {
  #algorithm;
  #picture = new BoardPicture();
  #sentence = html("p", { class: "sentence" });
  #counters;
  #lines;
  #panels;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Square | undefined} */
  #pointedAt;

  /**
   * @param {Algorithm} algorithm
   * @param {Board} board
   */
  constructor(algorithm, board) {
    this.#algorithm = algorithm;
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
      html("h2", {}, html("strong", {}, algorithm.name), ` · ${algorithm.summary}`),
      this.#sentence,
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
    this.element = html("div", { class: "pane" }, this.#explorable(board.n), story, state);

    this.#picture.draw(sceneOf(board, {}));
    this.#picture.element.addEventListener("pointermove", (event) => this.#pointAt(this.#picture.squareAt(event)));
    this.#picture.element.addEventListener("pointerleave", () => this.#pointAt(undefined));
  }

  /**
   * @param {Frame} frame
   * @param {{ isSpoken: boolean, isGliding: boolean }} manner
   */
  show(frame, { isSpoken, isGliding }) {
    const { state, step } = frame;
    const isNext = Math.abs(step.step - (this.#frame?.step.step ?? 0)) <= 1;
    this.#frame = frame;
    this.#picture.element.classList.toggle("gliding", isGliding && isNext);
    this.#picture.draw(sceneFor(frame, this.#algorithm, this.#pointedAt));

    setAttributes(this.element, { "data-step": step.step });
    setAttributes(this.#sentence, { "aria-live": isSpoken ? "polite" : "off" });
    this.#sentence.classList.toggle("solution", step.event === "solution");
    setText(this.#sentence, step.text);
    for (const { name, shown } of this.#counters) setText(shown, grouped(state.counters[name]));

    const isInCode = step.event !== "start" && step.event !== "end" && !(step.event === "place" && step.fixed);
    this.#lines.forEach((line, index) => {
      setAttributes(line, { "aria-current": isInCode && index + 1 === step.line ? "step" : undefined });
    });
    for (const panel of this.#panels) panel.show(frame);
  }

  /** @param {number} n The board, with the keyboard's way to point at a square. */
  #explorable(n) {
    const answer = html("p", { class: "unseen", "aria-live": "polite" });
    const label = "Board. The arrow keys choose a square, and say who attacks it";
    const stage = html(
      "div",
      { class: "stage", tabindex: 0, role: "application", "aria-label": label },
      this.#picture.element,
      answer,
    );
    /** @param {Square} square */
    const choose = (square) => {
      const queens = this.#frame?.state.queens ?? [];
      const names = attackersOf(square, queens).map((queen) => nameOf(queen, n));
      const facts = [
        includes(queens, square) && "queen",
        names.length > 0 ? `attacked by ${names.join(", ")}` : "not attacked",
      ];
      setText(
        answer,
        [`${nameOf(square, n)}, row ${square[0]}, column ${square[1]}`, ...facts].filter(Boolean).join(", "),
      );
      this.#pointAt(square);
    };
    // A click must not take the arrow keys away from stepping.
    stage.addEventListener("mousedown", (event) => event.preventDefault());
    stage.addEventListener("focus", () => choose([1, 1]));
    stage.addEventListener("blur", () => this.#pointAt(undefined));
    stage.addEventListener("keydown", (event) => {
      const [direction, [row, column]] = [DIRECTIONS[event.key], this.#pointedAt ?? [1, 1]];
      if (!direction) return;
      event.preventDefault();
      /** @type {Square} */
      const next = [row + direction[0], column + direction[1]];
      if (isOn(next, n)) choose(next);
    });
    return stage;
  }

  /** @param {Square | undefined} square */
  #pointAt(square) {
    if (square && this.#pointedAt && same(square, this.#pointedAt)) return;
    this.#pointedAt = square;
    if (this.#frame) this.#picture.draw(sceneFor(this.#frame, this.#algorithm, square));
  }
}

// Watch's controls of time: the buttons, the timeline and the speed.

/** @import { Algorithm } from "../types.js" */
/** @import { Player } from "./player.js" */
import { element, enable, html, input, onClick, select, setAttributes, setText, shape } from "../dom.js";
import { numberField } from "../field.js";
import { capitalised, counted, grouped } from "../words.js";

export const SPEEDS = [1, 2, 5, 10, 20, 50, 200, 1000, 5000];

export class Transport {
  #player;
  #showStep;
  /** What the algorithms in view do at a dead end. */
  #retreat = "backtrack";

  shortcuts = {
    " ": () => this.#player.inTurn(() => this.#player.toggle()),
    ArrowLeft: () => this.#player.inTurn(() => this.#player.jump(this.#player.wanted - 1)),
    ArrowRight: () => this.#player.inTurn(() => this.#player.jump(this.#player.wanted + 1)),
    Home: () => this.#player.jump(1),
    End: () => this.#player.inTurn(() => this.#player.goToEnd()),
    S: () => this.#find("solution", false),
    "Shift+S": () => this.#find("solution", true),
    B: () => this.#find("backtrack", false),
    "Shift+B": () => this.#find("backtrack", true),
    "+": () => this.#changeSpeed(1),
    "Shift++": () => this.#changeSpeed(1),
    "=": () => this.#changeSpeed(1),
    "-": () => this.#changeSpeed(-1),
  };

  /**
   * @param {Player} player
   * @param {number} maxStep
   */
  constructor(player, maxStep) {
    this.#player = player;
    const { shortcuts } = this;
    onClick("watch-play", shortcuts[" "]);
    onClick("watch-start", shortcuts.Home);
    onClick("watch-back", shortcuts.ArrowLeft);
    onClick("watch-forward", shortcuts.ArrowRight);
    onClick("watch-next-solution", shortcuts.S);
    onClick("watch-previous-solution", shortcuts["Shift+S"]);
    onClick("watch-next-backtrack", shortcuts.B);
    onClick("watch-previous-backtrack", shortcuts["Shift+B"]);

    const [timeline, number, speed] = [input("watch-timeline"), input("watch-step"), select("watch-speed")];
    timeline.addEventListener("input", () => player.jump(timeline.valueAsNumber));
    number.max = String(maxStep);
    number.addEventListener("focus", () => player.pause());
    this.#showStep = numberField("watch-step", (step) => player.jump(step));
    speed.append(...SPEEDS.map((value) => html("option", { value }, `${counted(value, "step")} / s`)));
    speed.addEventListener("change", () => player.setSpeed(Number(speed.value)));
  }

  /**
   * @param {"solution" | "backtrack"} what
   * @param {boolean} backwards
   */
  #find(what, backwards) {
    this.#player.inTurn(() => this.#player.find(what, backwards, what === "solution" ? what : this.#retreat));
  }

  /** @param {number} by */
  #changeSpeed(by) {
    const { speed } = this.#player;
    this.#player.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  }

  /** @param {Algorithm[]} algorithms */
  setUpFor(algorithms) {
    /** @param {Algorithm} algorithm */
    const restarts = ({ options, panels }) =>
      panels.includes("attempts") || options.some(({ name }) => name === "restarts");
    const backtracks = algorithms.some(({ panels }) => panels.includes("tree"));
    this.#retreat = backtracks ? "backtrack" : "restart";
    element("watch-backtracking").hidden = !backtracks && !algorithms.some(restarts);
    setText(element("watch-backtrack-word"), capitalised(this.#retreat));
    for (const [way, key] of Object.entries({ previous: "Shift+B", next: "B" })) {
      const label = `${capitalised(way)} ${this.#retreat}`;
      setAttributes(element(`watch-${way}-backtrack`), { "aria-label": label, title: `${label} (${key})` });
    }
  }

  show() {
    const { runs, step, wanted, known, last, speed, isPlaying, isFinding } = this.#player;
    const length = `of ${grouped(known)}${runs.every((run) => run.last <= known) ? "" : "+"}`;
    setAttributes(input("watch-timeline"), { max: known, "aria-valuetext": `Step ${grouped(step)} ${length}` });
    input("watch-timeline").valueAsNumber = wanted;
    this.#showStep(wanted);
    select("watch-speed").value = String(speed);
    setText(element("watch-length"), length);
    setText(element("watch-play-text"), isPlaying ? "Pause" : "Play");
    setAttributes(shape("watch-play-icon"), { href: isPlaying ? "#icon-pause" : "#icon-play" });
    for (const id of ["watch-start", "watch-back"]) enable(id, wanted > 1 || isFinding);
    enable("watch-forward", wanted < last || isFinding);
    // With two runs, the first has the upper marks.
    const height = 10 / runs.length;
    const marks = runs.flatMap(({ solutions }, index) =>
      solutions.map((at) => `M${(((at - 1) / (known - 1)) * 1000).toFixed(1)} ${index * height}v${height}`),
    );
    setAttributes(shape("watch-solution-marks"), { d: marks.join("") });
  }
}

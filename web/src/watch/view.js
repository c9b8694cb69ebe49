// Watch: the controls, around one or two panes.

/** @import { About, Algorithm, View } from "../types.js" */
/** @import { Settings } from "./settings.js" */
import { numberIn, oneOf, remember } from "../address.js";
import { element, enable, html, input, onClick, onNumber, select, setAttributes, setText, shape } from "../dom.js";
import { emptyBoard, isEmpty } from "../squares.js";
import { capitalised, counted, grouped } from "../words.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { Run } from "./run.js";
import { algorithmCalled, requestsFor, settingsFields, settingsIn } from "./settings.js";
import { tune } from "./tuning.js";

const SPEEDS = [1, 2, 5, 10, 20, 50, 200, 1000, 5000];
const USUAL_SPEED = 5;

/** Above these speeds, a screen reader can't keep up, and a queen has no time to glide. */
const MAX_SPOKEN_SPEED = 1;
const MAX_GLIDING_SPEED = 5;

/** @param {Algorithm[]} algorithms */
function choices(algorithms) {
  return [true, false].map((isComplete) => {
    const own = algorithms.filter(({ complete }) => complete === isComplete);
    const label = isComplete ? "Can find every solution" : "Look for just one";
    return html("optgroup", { label }, ...own.map(({ name, summary }) => html("option", { title: summary }, name)));
  });
}

/** @implements {View} */
export class WatchView {
  #about;
  #settings;
  #player;
  #isOpen = false;
  /** @type {Pane[]} */
  #panes = [];

  /** @type {View["keys"]} */
  keys = [
    [["Space"], "Play or pause"],
    [["←", "→"], "A step back or forward"],
    [["Home", "End"], "The start or the end of the timeline"],
    [["S", "Shift+S"], "The next or the previous solution"],
    [["B", "Shift+B"], "The next or the previous backtrack, or restart"],
    [["+", "−"], "Faster or slower"],
    [["←", "↑", "→", "↓"], "Once Tab has reached the board: choose a square, to see who attacks it"],
  ];

  shortcuts = {
    " ": () => this.#player.toggle(),
    ArrowLeft: () => this.#player.jump(this.#player.wanted - 1),
    ArrowRight: () => this.#player.jump(this.#player.wanted + 1),
    Home: () => this.#player.jump(1),
    End: () => this.#player.jump(this.#player.known),
    S: () => this.#player.find("solution", false, "solution"),
    "Shift+S": () => this.#player.find("solution", true, "solution"),
    B: () => this.#player.find("backtrack", false, this.#backtrackWord),
    "Shift+B": () => this.#player.find("backtrack", true, this.#backtrackWord),
    "+": () => this.#changeSpeed(1),
    "Shift++": () => this.#changeSpeed(1),
    "=": () => this.#changeSpeed(1),
    "-": () => this.#changeSpeed(-1),
  };

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.#settings = settingsIn(new URLSearchParams(), about);
    this.#player = new Player(about.limits.step, () => this.#show());
    this.#player.speed = USUAL_SPEED;
    this.#wireSettings();
    this.#wireTransport();
  }

  /** @param {URLSearchParams} address */
  open(address) {
    const settings = settingsIn(address, this.#about);
    const step = numberIn(address, "step", 1, [1, this.#about.limits.step]);
    this.#player.speed = oneOf("speed", address.get("speed") ?? String(USUAL_SPEED), SPEEDS);
    this.#isOpen = true;
    this.#start(settings, step);
  }

  close() {
    this.#isOpen = false;
    this.#player.stop();
  }

  fields() {
    const { step, speed } = this.#player;
    return { view: "watch", ...settingsFields(this.#settings), speed: speed === USUAL_SPEED ? "" : speed, step };
  }

  get #backtrackWord() {
    return this.#settings.entrants.some(({ algorithm }) => algorithm.panels.includes("tree")) ? "backtrack" : "restart";
  }

  #wireSettings() {
    const [first, second] = [select("watch-algorithm"), select("watch-beside")];
    first.append(...choices(this.#about.algorithms));
    second.append(html("option", { value: "" }, "nothing"), ...choices(this.#about.algorithms));
    /** @param {Partial<Settings>} changes */
    const change = (changes) => this.#start({ ...this.#settings, ...changes }, 1);
    /** @param {number} step */
    const choose = (step) => {
      const entrants = [first.value, second.value].filter(Boolean).map((name, index) => {
        const before = this.#settings.entrants[index];
        return before?.algorithm.name === name
          ? before
          : { algorithm: algorithmCalled(this.#about, name), options: {} };
      });
      this.#start({ ...this.#settings, entrants }, step);
    };
    first.addEventListener("change", () => choose(1));
    second.addEventListener("change", () => choose(this.#player.step));
    input("watch-size").max = String(this.#about.limits.size);
    onNumber("watch-size", (n) => change({ board: emptyBoard(n) }));
    onNumber("watch-seed", (seed) => change({ seed }));
    onClick("watch-reseed", () => change({ seed: Math.floor(Math.random() * 10_000) }));
    onClick("watch-all", () => change({ all: input("watch-all").checked }));
    onClick("watch-tune", () => tune(this.#settings, change));
    onClick("watch-clear", () => {
      change({ board: emptyBoard(this.#settings.board.n) });
      first.focus();
    });
  }

  #wireTransport() {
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
    timeline.addEventListener("input", () => this.#player.jump(timeline.valueAsNumber));
    number.max = String(this.#about.limits.step);
    number.addEventListener("focus", () => this.#player.pause());
    onNumber("watch-step", (step) => this.#player.jump(step));
    speed.append(...SPEEDS.map((value) => html("option", { value }, `${counted(value, "step")} / s`)));
    speed.addEventListener("change", () => {
      this.#player.speed = Number(speed.value);
      this.#show();
    });
  }

  /** @param {number} by */
  #changeSpeed(by) {
    this.#player.speed = SPEEDS[SPEEDS.indexOf(this.#player.speed) + by] ?? this.#player.speed;
    this.#show();
  }

  /**
   * @param {Settings} settings
   * @param {number} step
   */
  #start(settings, step) {
    this.#settings = settings;
    this.#showSettings();
    this.#panes = settings.entrants.map(({ algorithm }) => new Pane(algorithm, settings.board));
    element("watch-panes").replaceChildren(...this.#panes.map((pane) => pane.element));
    const runs = requestsFor(settings).map((request) => new Run(request));
    this.#player.start(runs, step);
    this.#show();
  }

  #showSettings() {
    const { entrants, board, seed, all } = this.#settings;
    const algorithms = entrants.map(({ algorithm }) => algorithm);
    [select("watch-algorithm"), select("watch-beside")].forEach((list, index) => {
      list.value = algorithms[index]?.name ?? "";
      list.lastElementChild?.toggleAttribute("disabled", !isEmpty(board));
    });
    input("watch-size").valueAsNumber = board.n;
    input("watch-seed").valueAsNumber = seed;
    input("watch-all").checked = all;
    element("watch-seeding").hidden = !algorithms.some(({ random }) => random);
    element("watch-all-label").hidden = !algorithms.some(({ complete }) => complete);
    element("watch-tune").hidden = !algorithms.some(({ options }) => options.length > 0);
    element("watch-clear").hidden = isEmpty(board);

    element("watch-backtracking").hidden = algorithms.every(
      ({ panels }) => panels.length === 0 || panels.includes("population"),
    );
    const word = this.#backtrackWord;
    setText(element("watch-backtrack-word"), capitalised(word));
    for (const [way, key] of Object.entries({ previous: "Shift+B", next: "B" })) {
      const label = `${capitalised(way)} ${word}`;
      setAttributes(element(`watch-${way}-backtrack`), { "aria-label": label, title: `${label} (${key})` });
    }
  }

  #show() {
    if (!this.#isOpen) return;
    const { runs, step, speed, isPlaying } = this.#player;
    const manner = {
      isSpoken: !isPlaying || speed <= MAX_SPOKEN_SPEED,
      isGliding: !isPlaying || speed <= MAX_GLIDING_SPEED,
    };
    runs.forEach((run, index) => {
      const frame = run.frameAt(step);
      if (frame) this.#panes[index]?.show(frame, manner);
    });
    this.#showTransport();
    remember(this.fields());
  }

  #showTransport() {
    const { runs, step, wanted, known, last, speed, isPlaying } = this.#player;
    const length = `of ${grouped(known)}${runs.every((run) => run.last <= known) ? "" : "+"}`;
    setAttributes(input("watch-timeline"), { max: known, "aria-valuetext": `Step ${grouped(step)} ${length}` });
    input("watch-timeline").valueAsNumber = wanted;
    // What the user is typing is left alone, unless the step has changed under it.
    const number = input("watch-step");
    if (number.dataset.step !== String(wanted) || document.activeElement !== number) number.valueAsNumber = wanted;
    number.dataset.step = String(wanted);
    select("watch-speed").value = String(speed);
    setText(element("watch-length"), length);
    setText(element("watch-play-text"), isPlaying ? "Pause" : "Play");
    setAttributes(shape("watch-play-icon"), { href: isPlaying ? "#icon-pause" : "#icon-play" });
    for (const id of ["watch-start", "watch-back"]) enable(id, step > 1);
    enable("watch-forward", step < last);
    // With two runs, the first has the upper marks.
    const height = 10 / runs.length;
    const marks = runs.flatMap(({ solutions }, index) =>
      solutions.map((at) => `M${(((at - 1) / (known - 1)) * 1000).toFixed(1)} ${index * height}v${height}`),
    );
    setAttributes(shape("watch-solution-marks"), { d: marks.join("") });
  }
}

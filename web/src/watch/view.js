// Watch: the choice of what to run, around one or two panes.

/** @import { About, Algorithm, Square, Tool, View } from "../types.js" */
/** @import { Settings } from "./settings.js" */
import { numberIn, oneOf, remember, squaresField, squaresIn } from "../address.js";
import { element, html, input, onClick, select } from "../dom.js";
import { numberField } from "../field.js";
import { areAlike, game, positionFields, positionIn } from "../game.js";
import { CLUE_TOOLS, pin, pinnedSquares } from "../pointing.js";
import { isPlain } from "../rules.js";
import { offerTools, tool, toolField } from "../toolbar.js";
import { offerFigures } from "./figure.js";
import { Pane } from "./pane.js";
import { Player } from "./player.js";
import { Run } from "./run.js";
import { algorithmCalled, requestsFor, settingsFields, settingsIn, whatIsLeftOut } from "./settings.js";
import { START_TOOL, setStart, showStartList, wireStartList } from "./start.js";
import { SPEEDS, Transport } from "./transport.js";
import { tune } from "./tuning.js";

const USUAL_SPEED = 5;

/** Above these speeds, a screen reader can't keep up, and a queen has no time to glide. */
const MAX_SPOKEN_SPEED = 1;
const MAX_GLIDING_SPEED = 5;

/** @type {Tool} */
const LOOK = { name: "look", label: "Look", how: "Press Play to watch an algorithm try, or go a step at a time." };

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
  #transport;
  #showSeed = numberField("watch-seed", (seed) => this.#change({ seed }));
  /** What the runs were started on. */
  #position = game.position;
  #hasRun = false;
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
    [["←", "↑", "→", "↓"], "Once Tab has reached the board: go to a square, to see who attacks it"],
    [["Enter"], "Use the tool on that square"],
  ];

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.#settings = settingsIn(new URLSearchParams(), about);
    this.#player = new Player(about.limits.step, USUAL_SPEED, () => this.#show());
    this.#transport = new Transport(this.#player, about.limits.step);
    this.#wireSettings();
  }

  get shortcuts() {
    return isPlain(game.board) ? this.#transport.shortcuts : {};
  }

  /** @param {URLSearchParams} address */
  open(address) {
    const [settings, position] = [settingsIn(address, this.#about), positionIn(address, this.#about.limits.size)];
    const step = numberIn(address, "step", 1, [1, this.#about.limits.step]);
    const [square] = squaresIn(address, "square", position.board.n);
    this.#player.speed = oneOf("speed", address.get("speed") ?? String(USUAL_SPEED), SPEEDS);
    this.#isOpen = true;
    game.open(position);
    pin(square);
    this.#start(settings, step, address.get("tool"));
  }

  refresh() {
    this.#change({});
  }

  close() {
    this.#isOpen = false;
    this.#player.stop();
  }

  fields() {
    const { step, speed } = this.#player;
    const pointing = { tool: toolField(), square: squaresField(pinnedSquares(), game.board.n) };
    return {
      view: "watch",
      ...settingsFields(this.#settings),
      ...positionFields(game.position),
      ...(this.#isOpen && pointing),
      speed: speed === USUAL_SPEED ? "" : speed,
      step: this.#hasRun && (this.#position === game.position || areAlike(this.#position, game.position)) ? step : 1,
    };
  }

  #wireSettings() {
    const [first, second] = [select("watch-algorithm"), select("watch-beside")];
    first.append(...choices(this.#about.algorithms));
    second.append(html("option", { value: "" }, "nothing"), ...choices(this.#about.algorithms));
    /** @param {number} step */
    const choose = (step) => {
      const entrants = [first.value, second.value].filter(Boolean).map((name, index) => {
        const before = this.#settings.entrants[index];
        return before?.algorithm.name === name
          ? before
          : { algorithm: algorithmCalled(this.#about, name), options: {} };
      });
      this.#start({ ...this.#settings, entrants }, step, tool());
    };
    first.addEventListener("change", () => choose(1));
    second.addEventListener("change", () => choose(this.#player.step));
    onClick("watch-reseed", () => this.#change({ seed: Math.floor(Math.random() * 10_000) }));
    onClick("watch-all", () => this.#change({ all: input("watch-all").checked }));
    onClick("watch-calls", () => this.#change({ calls: input("watch-calls").checked }));
    onClick("watch-tune", () => tune(this.#settings, (tuned) => this.#change(tuned)));
    onClick("watch-figure", () => {
      this.#player.pause();
      const entrants = this.#player.runs.map((run) => ({
        run,
        algorithm: algorithmCalled(this.#about, run.request.algorithm),
      }));
      offerFigures(this.#about, entrants, this.#player.step);
    });
    wireStartList();
  }

  /** @param {Partial<Settings>} changes */
  #change(changes) {
    this.#start({ ...this.#settings, ...changes }, 1, tool());
  }

  /**
   * @param {Settings} settings
   * @param {number} step
   * @param {string | null} wantedTool
   */
  #start(settings, step, wantedTool) {
    [this.#settings, this.#position, this.#hasRun] = [settings, game.position, isPlain(game.board)];
    const algorithms = settings.entrants.map(({ algorithm }) => algorithm);
    this.#showSettings(algorithms, wantedTool);
    // A pane that stays keeps the keyboard's place on its board.
    if (algorithms.length !== this.#panes.length || algorithms.some((one, at) => one !== this.#panes[at]?.algorithm)) {
      this.#panes = algorithms.map((algorithm) => new Pane(algorithm, () => this.#show(), this.#setStart));
      element("watch-panes").replaceChildren(...this.#panes.map((pane) => pane.element));
    }
    for (const pane of this.#panes) pane.begin(game.board, whatIsLeftOut(pane.algorithm));
    // The page says why, in place of the controls.
    if (!isPlain(game.board)) return this.#player.stop();
    const runs = requestsFor(settings).map((request) => new Run(request));
    this.#player.start(runs, step);
    this.#show();
  }

  /** @param {Square} square */
  #setStart = (square) => {
    const index = this.#panes.findIndex(({ algorithm }) => algorithm.start !== "none");
    const shown = this.#player.runs[index]?.frameAt(this.#player.step)?.state.queens ?? [];
    const keepsRowsApart = this.#panes.some(({ algorithm }) => algorithm.start === "permutation");
    setStart(square, shown, keepsRowsApart);
  };

  /**
   * @param {Algorithm[]} algorithms
   * @param {string | null} wantedTool
   */
  #showSettings(algorithms, wantedTool) {
    const { seed, all, calls } = this.#settings;
    const [takesClues, takesStart] = [
      algorithms.some((one) => one.complete),
      algorithms.some((one) => one.start !== "none"),
    ];
    const tools = [LOOK, ...(takesClues ? CLUE_TOOLS : []), ...(takesStart ? [START_TOOL] : [])];
    offerTools(isPlain(game.board) ? tools : [], wantedTool, () => this.#show());
    select("watch-algorithm").value = algorithms[0]?.name ?? "";
    select("watch-beside").value = algorithms[1]?.name ?? "";
    this.#showSeed(seed);
    input("watch-all").checked = all;
    input("watch-calls").checked = calls;
    showStartList();
    element("watch-starting").hidden = !takesStart;
    element("watch-seeding").hidden = !algorithms.some(({ random }) => random);
    element("watch-all-label").hidden = !takesClues;
    element("watch-calls-label").hidden = !algorithms.some(({ panels }) => panels.includes("call-stack"));
    element("watch-tune").hidden = !algorithms.some(({ options }) => options.length > 0);
    this.#transport.setUpFor(algorithms);
  }

  #show() {
    if (!this.#isOpen) return;
    if (!this.#hasRun) return remember(this.fields());
    const { runs, step, speed, isPlaying } = this.#player;
    const manner = {
      isSpoken: !isPlaying || speed <= MAX_SPOKEN_SPEED,
      isGliding: !isPlaying || speed <= MAX_GLIDING_SPEED,
    };
    runs.forEach((run, index) => {
      const frame = run.frameAt(step);
      if (frame) this.#panes[index]?.show(frame, manner);
    });
    this.#transport.show();
    remember(this.fields());
  }
}

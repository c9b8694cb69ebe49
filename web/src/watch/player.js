// The clock that one or two runs share: where it is, and how it moves.

/** @import { Work } from "../types.js" */
/** @import { Run } from "./run.js" */
import { dismiss, notify, Task } from "../status.js";
import { grouped } from "../words.js";

/** The timeline first covers this many steps, and grows tenfold when the clock nears its end. */
const FIRST_SURVEY = 100_000;

const FIRST_STRETCH = 20_000;

/** While scrubbing, a window gets this long to arrive before it is dropped for a newer one. */
const LOAD_GRACE = 200;

/** Up to this speed, play rests on each solution. */
const MAX_RESTING_SPEED = 200;
const REST = 900;

export class Player {
  /** @type {Run[]} */
  runs = [];
  step = 1;
  /** Where the clock will be when the steps for it have come. */
  wanted = 1;
  /** In steps a second. */
  speed;
  isPlaying = false;

  #maxStep;
  #onChange;
  #surveyed = 0;
  #loadStart = Number.NEGATIVE_INFINITY;
  #retry = 0;
  #animation = 0;
  #seeking = new Task("Going to that step…", () => this.stop());
  #finding = new Task("Searching…", () => this.stop());
  /** @type {(() => void)[]} Presses that wait for a search, since each goes on from where that ends. */
  #waiting = [];
  #surveying = new Task("Measuring the run…");

  /**
   * @param {number} maxStep
   * @param {number} speed
   * @param {() => void} onChange
   */
  constructor(maxStep, speed, onChange) {
    this.speed = speed;
    this.#maxStep = maxStep;
    this.#onChange = onChange;
  }

  get last() {
    return Math.min(this.#maxStep, Math.max(...this.runs.map((run) => run.last)));
  }

  get known() {
    return Math.min(this.last, Math.max(this.step, ...this.runs.map((run) => run.known)));
  }

  get isFinding() {
    return this.#finding.isRunning;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.#onChange();
  }

  /** @param {() => void} move It waits for a search in hand, unless that is slow, when it takes its place. */
  inTurn(move) {
    if (this.isFinding && !this.#finding.isSlow) this.#waiting.push(move);
    else if (this.isFinding) this.#drain([move]);
    else move();
  }

  /** @param {(() => void)[]} moves */
  #drain(moves) {
    this.#stopFinding();
    for (const move of moves) this.inTurn(move);
  }

  #stopFinding() {
    this.#finding.cancel();
    this.#waiting = [];
  }

  /**
   * @param {Run[]} runs
   * @param {number} step
   */
  start(runs, step) {
    this.#halt();
    this.runs = runs;
    this.step = step;
    this.#surveyed = 0;
    this.goTo(step);
  }

  /** Pauses, and drops all work in hand. */
  stop() {
    this.#halt();
    this.#onChange();
  }

  #halt() {
    cancelAnimationFrame(this.#animation);
    clearTimeout(this.#retry);
    this.#stopFinding();
    for (const task of [this.#seeking, this.#surveying]) task.cancel();
    for (const run of this.runs) run.stopLoading();
    this.isPlaying = false;
    this.wanted = this.step;
    this.#loadStart = Number.NEGATIVE_INFINITY;
  }

  /** @param {number} step The user's own move, which ends play. */
  jump(step) {
    dismiss();
    this.pause();
    this.#stopFinding();
    this.goTo(step);
  }

  /** @param {number} step */
  async goTo(step) {
    const target = Math.max(1, Math.min(step, this.last));
    this.wanted = target;
    clearTimeout(this.#retry);
    const grace = this.#loadStart + LOAD_GRACE - performance.now();
    if (this.#has(target)) {
      this.#seeking.cancel();
    } else if (grace > 0) {
      this.#retry = setTimeout(() => this.goTo(this.wanted), grace);
      return;
    } else {
      this.#loadStart = performance.now();
      if (!(await this.#seeking.run((work) => Promise.all(this.runs.map((run) => run.load(target, work)))))) return;
    }
    this.#loadStart = Number.NEGATIVE_INFINITY;
    this.step = Math.min(target, this.last);
    this.wanted = Math.min(this.wanted, this.last);
    this.#onChange();
    if (this.wanted !== this.step) this.goTo(this.wanted);
    else this.#lookAhead();
  }

  /** @param {number} step */
  #has(step) {
    return this.runs.every((run) => run.stepAt(step));
  }

  async #lookAhead() {
    for (const run of this.runs) run.prefetchAround(this.step);
    if (this.step < 0.9 * this.#surveyed || this.#surveyed >= this.last) return;
    const limit = Math.min(this.#maxStep, Math.max(FIRST_SURVEY, 10 ** Math.ceil(Math.log10(this.step / 0.8))));
    this.#surveyed = limit;
    if (await this.#surveying.run((work) => Promise.all(this.runs.map((run) => run.survey(limit, work))))) {
      this.#onChange();
    }
  }

  /**
   * @param {"solution" | "backtrack"} what
   * @param {boolean} backwards
   * @param {string} word What the user calls it.
   */
  async find(what, backwards, word) {
    const search = { what, step: this.wanted, backwards };
    const replies = await this.#awaitTurn((work) => this.#search(search, work));
    if (!replies) return;
    const found = replies.flatMap((reply) => reply.step ?? []);
    const unfinished = replies.filter((reply) => !backwards && !reply.ended).map((reply) => reply.searched);
    if (found.length > 0) {
      this.goTo(backwards ? Math.max(...found) : Math.min(...found));
    } else if (unfinished.length > 0) {
      notify(
        `There is no later ${word} up to step ${grouped(Math.min(...unfinished))}, and the search goes on past there.`,
      );
    } else {
      notify(`There is no ${backwards ? "earlier" : "later"} ${word}.`, { isBrief: true });
    }
    this.#drain(this.#waiting);
    this.#onChange();
  }

  /**
   * Two runs look a stretch at a time, so that the one with a near answer never waits for the other's far one.
   * @param {{ what: string, step: number, backwards: boolean }} search
   * @param {Work} work
   */
  async #search(search, work) {
    for (let stretch = this.runs.length > 1 ? FIRST_STRETCH : this.#maxStep; ; stretch *= 4) {
      const limit = Math.min(this.#maxStep, search.step + Math.max(stretch, search.step));
      const replies = await Promise.all(this.runs.map((run) => run.find({ ...search, limit }, work)));
      const isOver = search.backwards || limit === this.#maxStep || replies.some(({ step }) => step !== null);
      if (isOver || !replies.some(({ ended, searched }) => !ended && searched >= limit)) return replies;
      stretch = Math.max(stretch, search.step);
    }
  }

  /** The end of the timeline, which has no length until the runs have been surveyed. */
  async goToEnd() {
    const unknown = this.runs.filter((run) => !run.isSurveyed);
    /** @param {Work} work */
    const survey = (work) => Promise.all(unknown.map((run) => run.survey(FIRST_SURVEY, work)));
    if (!(await this.#awaitTurn(survey))) return;
    this.goTo(this.known);
    this.#drain(this.#waiting);
  }

  /**
   * @template Value
   * @param {(work: Work) => Promise<Value>} start
   */
  #awaitTurn(start) {
    this.pause();
    dismiss();
    const result = this.#finding.run(start);
    this.#onChange();
    return result;
  }

  toggle() {
    if (this.isPlaying) return this.pause();
    dismiss();
    if (this.wanted >= this.last) this.goTo(1);
    this.isPlaying = true;
    this.#onChange();
    /** The time at which the next step is due. */
    let due = 0;
    /** @param {number} now */
    const tick = (now) => {
      // After a wait or in a hidden tab, it doesn't rush to catch up.
      due = this.step === this.wanted ? this.#advance(due < now - 100 ? now : due, now) : now;
      if (this.step >= this.last && this.step === this.wanted) this.pause();
      else this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
  }

  /**
   * Makes the steps that are due, and gives the time of the next.
   * @param {number} firstDue
   * @param {number} now
   */
  #advance(firstDue, now) {
    let [step, due] = [this.step, firstDue];
    while (due <= now && step < this.last && this.#has(step)) {
      step++;
      const isSolution = this.runs.some((run) => run.stepAt(step)?.event === "solution");
      due += Math.max(1000 / this.speed, isSolution && this.speed <= MAX_RESTING_SPEED ? REST : 0);
    }
    if (step !== this.step) this.goTo(step);
    return due;
  }

  pause() {
    if (!this.isPlaying) return;
    cancelAnimationFrame(this.#animation);
    this.isPlaying = false;
    this.#onChange();
  }
}

// One algorithm's steps, of which only a few windows are held at a time.

/** @import { Frame, Replies, RunRequest, State, Work } from "../types.js" */
import { ask } from "../api.js";
import { patched } from "./patch.js";

/**
 * `states` has the state after each step, as far as any has been wanted.
 * @typedef {Replies["steps"] & { states: State[] }} Window
 */

const WINDOW = 500;
const MAX_WINDOWS = 8;

/** @param {number} step */
const windowOf = (step) => Math.floor((step - 1) / WINDOW);

export class Run {
  /** @type {Map<number, Window>} */
  #windows = new Map();
  /** @type {Map<number, { arrival: Promise<void>, controller: AbortController }>} */
  #pending = new Map();
  /** @type {Work["onProgress"]} */
  #onProgress;

  /** The number of the last step, once that is known. */
  last = Number.POSITIVE_INFINITY;
  /** It has at least this many steps. */
  known = 1;
  /** @type {number[]} The steps at which solutions are found; a sample, if they are many. */
  solutions = [];
  isSurveyed = false;

  /** @param {RunRequest} request */
  constructor(request) {
    this.request = request;
  }

  /**
   * A run that has ended stays at its last step.
   * @param {number} number
   */
  stepAt(number) {
    const step = Math.min(number, this.last);
    return this.#windows.get(windowOf(step))?.steps[(step - 1) % WINDOW];
  }

  /**
   * @param {number} number
   * @returns {Frame | undefined}
   */
  frameAt(number) {
    const step = this.stepAt(number);
    const window = this.#windows.get(windowOf(step?.step ?? 0));
    if (!step || !window) return undefined;
    const [{ state, states, patches }, place] = [window, (step.step - 1) % WINDOW];
    while (states.length <= place) states.push(patched(states.at(-1) ?? state, patches[states.length]));
    const { board, start } = this.request;
    return { board, start: start?.queens, state: /** @type {State} */ (states[place]), step };
  }

  /**
   * @param {number} step
   * @param {Work} work
   */
  async load(step, { onProgress }) {
    this.#onProgress = onProgress;
    // The first reply may only show that the run ends sooner.
    while (!this.stepAt(step)) {
      const index = windowOf(Math.min(step, this.last));
      this.stopLoading((other) => Math.abs(other - index) > 1);
      await this.#fetch(index);
    }
  }

  /** @param {number} step Fetches the windows on either side, so that stepping never waits. */
  prefetchAround(step) {
    const here = windowOf(Math.min(step, this.last));
    for (const index of [here + 1, here - 1]) {
      // If it fails, so will the load that needs it, and that one tells the user.
      if (index >= 0 && index * WINDOW < this.last && !this.#windows.has(index)) this.#fetch(index).catch(() => {});
    }
  }

  /** @param {(window: number) => boolean} isUnwanted */
  stopLoading(isUnwanted = () => true) {
    for (const [index, { controller }] of this.#pending) {
      if (!isUnwanted(index)) continue;
      controller.abort();
      this.#pending.delete(index);
    }
  }

  /**
   * @param {number} limit
   * @param {Work} work
   */
  async survey(limit, work) {
    const { steps, ended, solutions } = await ask("survey", { run: this.request, limit }, work);
    this.known = Math.max(this.known, steps);
    [this.solutions, this.isSurveyed] = [solutions, true];
    if (ended) this.last = steps;
  }

  /**
   * @param {{ what: string, step: number, backwards: boolean, limit: number }} search
   * @param {Work} work
   */
  find(search, work) {
    return ask("find", { run: this.request, ...search }, work);
  }

  /** @param {number} index */
  #fetch(index) {
    const pending = this.#pending.get(index);
    if (pending) return pending.arrival;
    const controller = new AbortController();
    const work = { signal: controller.signal, onProgress: (/** @type {number} */ share) => this.#onProgress?.(share) };
    const arrival = ask("steps", { run: this.request, from: index * WINDOW + 1, count: WINDOW }, work)
      .then((window) => this.#keep(index, window))
      .finally(() => controller.signal.aborted || this.#pending.delete(index));
    this.#pending.set(index, { arrival, controller });
    return arrival;
  }

  /**
   * @param {number} index
   * @param {Replies["steps"]} window
   */
  #keep(index, window) {
    this.last = window.last ?? this.last;
    this.known = Math.max(this.known, window.last ?? index * WINDOW + window.steps.length);
    if (window.steps.length === 0) return;
    this.#windows.set(index, { ...window, states: [] });
    const nearestFirst = [...this.#windows.keys()].sort((a, b) => Math.abs(a - index) - Math.abs(b - index));
    for (const far of nearestFirst.slice(MAX_WINDOWS)) this.#windows.delete(far);
  }
}

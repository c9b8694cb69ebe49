// The time spent on each puzzle. It runs only while the puzzle can be seen, and outlasts a reload.

import { element, setText } from "../dom.js";
import { recall, store } from "../storage.js";

const STORAGE_KEY = "queens-times";
const MAX_KEPT = 12;

/** @param {number} milliseconds As 4:07, or 1:04:07. */
function onClock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, "0")).join(":");
}

/** @returns {Map<string, number>} Milliseconds by puzzle, the latest last. */
function keptTimes() {
  const entries = (recall(STORAGE_KEY) ?? "").split(" ").map((entry) => entry.split("="));
  return new Map(entries.flatMap(([puzzle = "", time]) => (Number(time) > 0 ? [[puzzle, Number(time)]] : [])));
}

export class Clock {
  #times = keptTimes();
  #puzzle = "";
  #isWanted = false;
  /** @type {number | undefined} While it runs, the moment up to which the time has been added. */
  #since;
  #nextTick = 0;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#tick());
  }

  get #spent() {
    return this.#times.get(this.#puzzle) ?? 0;
  }

  /** As it is shown, or nothing if not a second has passed. */
  get reading() {
    return this.#spent < 1000 ? "" : onClock(this.#spent);
  }

  /**
   * @param {string} puzzle With no space or "=".
   * @param {boolean} isRunning
   */
  follow(puzzle, isRunning) {
    if (puzzle === this.#puzzle && isRunning === this.#isWanted) return;
    this.#settle();
    [this.#puzzle, this.#isWanted] = [puzzle, isRunning];
    this.#tick();
  }

  reset() {
    this.#settle();
    this.#keep(0);
    this.#tick();
  }

  /** @param {number} spent */
  #keep(spent) {
    this.#times.delete(this.#puzzle);
    this.#times = new Map([...this.#times.set(this.#puzzle, spent)].slice(-MAX_KEPT));
    store(STORAGE_KEY, [...this.#times].map(([puzzle, time]) => `${puzzle}=${Math.round(time)}`).join(" "));
  }

  #settle() {
    if (this.#since !== undefined) this.#keep(this.#spent + performance.now() - this.#since);
    this.#since = undefined;
  }

  #tick() {
    this.#settle();
    clearTimeout(this.#nextTick);
    setText(element("regions-time"), onClock(this.#spent));
    if (!this.#isWanted || document.hidden) return;
    this.#since = performance.now();
    this.#nextTick = setTimeout(() => this.#tick(), 1000 - (this.#spent % 1000));
  }
}

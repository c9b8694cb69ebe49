// Tells the user of long work, and of what went wrong.

/** @import { Work } from "./types.js" */
import { ServerLost } from "./api.js";
import { element, onClick, setAttributes, setText } from "./dom.js";
import { sentence } from "./words.js";

/** Shorter work is not worth a progress bar. */
const PATIENCE = 300;
const BRIEF_NOTICE = 4000;

/** @type {Set<Task>} */
const slowTasks = new Set();
let noticeTimer = 0;

/**
 * @param {string} text
 * @param {{ isBrief?: boolean }} how
 */
export function notify(text, { isBrief = false } = {}) {
  clearTimeout(noticeTimer);
  setText(element("notice-text"), text);
  element("notice").hidden = false;
  if (isBrief) noticeTimer = setTimeout(dismiss, BRIEF_NOTICE);
}

export function dismiss() {
  element("notice").hidden = true;
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function complain(error) {
  const isSaid = error instanceof ServerLost || (error instanceof DOMException && error.name === "AbortError");
  if (!isSaid) notify(sentence(causeOf(error)));
}

export function cancelSlowWork() {
  for (const task of [...slowTasks]) task.abandon("it was cancelled");
}

function showSlowWork() {
  const task = [...slowTasks].at(-1);
  element("busy").hidden = !task;
  if (!task) return;
  setText(element("busy-text"), task.label);
  setAttributes(element("busy-bar"), { value: task.share || undefined });
}

/** One kind of work. Starting it again cancels the run before. */
export class Task {
  /** @type {AbortController | undefined} */
  #running;
  #onAbandon;
  share = 0;

  /**
   * @param {string} label
   * @param {(cause: string) => void} onAbandon Called if the user cancels it, or it fails, with a clause that says why.
   */
  constructor(label, onAbandon = () => {}) {
    this.label = label;
    this.#onAbandon = onAbandon;
  }

  get isRunning() {
    return this.#running !== undefined;
  }

  /** Whether the user has been told that it is slow. */
  get isSlow() {
    return slowTasks.has(this);
  }

  /**
   * @template Value
   * @param {(work: Work) => Promise<Value>} start
   * @returns {Promise<Value | undefined>} Undefined if it was cancelled, or failed.
   */
  async run(start) {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const timer = setTimeout(() => signal.aborted || (slowTasks.add(this) && showSlowWork()), PATIENCE);
    /** @param {number} share */
    const onProgress = (share) => {
      this.share = share;
      showSlowWork();
    };
    try {
      const value = await start({ signal, onProgress });
      if (signal.aborted) return undefined;
      this.#end();
      return value;
    } catch (error) {
      if (!signal.aborted) {
        this.abandon(causeOf(error));
        complain(error);
      }
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  cancel() {
    this.#running?.abort();
    this.#end();
  }

  /** @param {string} cause */
  abandon(cause) {
    this.cancel();
    this.#onAbandon(cause);
  }

  #end() {
    this.#running = undefined;
    this.share = 0;
    if (slowTasks.delete(this)) showSlowWork();
  }
}

onClick("notice-close", dismiss);
onClick("busy-cancel", cancelSlowWork);

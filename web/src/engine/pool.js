// Gives each request a worker of its own, so that none waits for another, and cancelling is just ending it.

/** @import { End, Engine } from "./types.js" */

const MAX_IDLE = 4;

/** A worker that the browser kills says nothing. A live one has a line or an answer well within this. */
const LONGEST_SILENCE = 30_000;

const STOPPED = "the engine stopped, and has been started again; your board is kept";

export class Pool {
  #newWorker;
  #module;
  /** @type {Set<Worker>} The last used comes first, since it is sure to have started. */
  #idle = new Set();

  /**
   * @param {() => Worker} newWorker It runs worker.js.
   * @param {Promise<WebAssembly.Module>} module
   */
  constructor(newWorker, module) {
    this.#newWorker = newWorker;
    this.#module = module;
    this.#keepOneWarm();
  }

  /** @type {Engine["fetchLines"]} */
  async fetchLines(route, body, signal, onLine) {
    onLine(new TextDecoder().decode((await this.#run(route, body, signal, onLine)).body));
  }

  /** @type {Engine["fetchFile"]} */
  async fetchFile(route, body, signal) {
    const answer = await this.#run(route, body, signal, () => {});
    return { file: new Blob([answer.body], { type: answer.type }), leftOut: answer.leftOut };
  }

  #start() {
    const worker = this.#newWorker();
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#end(worker);
    });
    // If it can't be compiled, each request says so.
    this.#module.then((module) => worker.postMessage({ module })).catch(() => {});
    return worker;
  }

  /** @param {Worker} worker */
  #end(worker) {
    this.#idle.delete(worker);
    worker.terminate();
  }

  #keepOneWarm() {
    if (this.#idle.size === 0) this.#idle.add(this.#start());
  }

  /**
   * @param {string} route
   * @param {string} body
   * @param {AbortSignal | undefined} signal
   * @param {(text: string) => void} onLine
   */
  async #run(route, body, signal, onLine) {
    const module = await this.#module;
    signal?.throwIfAborted();
    const [worker = this.#start()] = this.#idle;
    this.#idle.delete(worker);
    worker.postMessage({ module, route, body });
    this.#keepOneWarm();

    const end = await endOf(worker, signal, onLine).catch((cause) => {
      this.#end(worker);
      throw cause;
    });
    if (end.isSpent || this.#idle.size >= MAX_IDLE) this.#end(worker);
    else this.#idle = new Set([worker, ...this.#idle]);
    if ("error" in end) throw new Error(end.error);
    return end;
  }
}

/**
 * @param {Worker} worker
 * @param {AbortSignal | undefined} signal
 * @param {(text: string) => void} onLine
 * @returns {Promise<End>}
 */
async function endOf(worker, signal, onLine) {
  const listening = new AbortController();
  const whileWorking = { signal: listening.signal };
  let silence = 0;
  try {
    return await new Promise((resolve, reject) => {
      const die = () => reject(new Error(STOPPED));
      /** @param {MessageEvent<string | End>} message */
      const hear = ({ data }) => {
        clearTimeout(silence);
        silence = setTimeout(die, LONGEST_SILENCE);
        try {
          if (typeof data === "string") onLine(data);
          else resolve(data);
        } catch (cause) {
          reject(cause);
        }
      };
      silence = setTimeout(die, LONGEST_SILENCE);
      worker.addEventListener("message", hear, whileWorking);
      worker.addEventListener("error", die, whileWorking);
      signal?.addEventListener("abort", () => reject(signal.reason), whileWorking);
    });
  } finally {
    clearTimeout(silence);
    listening.abort();
  }
}

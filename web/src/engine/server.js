// The engine behind `queens gui`.

/** @import { Engine } from "./types.js" */

const HEARTBEAT_INTERVAL = 2000;

/** A browser opens six connections to a host, and short requests need some. */
const MAX_LANES = 4;

/** Says "lost" when the server stops answering, and "found" when it is back. */
export const connection = new EventTarget();
let isLost = false;

export class ServerLost extends Error {
  constructor() {
    super("the server has stopped");
  }
}

/** @param {boolean} lost */
function setLost(lost) {
  if (lost === isLost) return;
  isLost = lost;
  connection.dispatchEvent(new Event(lost ? "lost" : "found"));
}

/**
 * @template Value
 * @param {Promise<Value>} transfer
 * @param {AbortSignal} [signal]
 */
async function overNetwork(transfer, signal) {
  try {
    return await transfer;
  } catch {
    signal?.throwIfAborted();
    setLost(true);
    throw new ServerLost();
  }
}

/**
 * @param {string} route
 * @param {string} body
 * @param {string} accept
 * @param {AbortSignal} [signal]
 */
async function post(route, body, accept, signal) {
  const headers = { "content-type": "application/json", accept };
  const response = await overNetwork(fetch(`api/v1/${route}`, { method: "POST", headers, body, signal }), signal);
  if (!response.ok) throw new Error((await overNetwork(response.json(), signal)).error);
  return response;
}

/** @type {Engine} */
export const server = {
  lanes: MAX_LANES,

  async fetchAbout() {
    return (await overNetwork(fetch("api/v1/about"))).json();
  },

  async fetchLines(route, body, signal, onLine) {
    const response = await post(route, body, "application/x-ndjson, */*", signal);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    while (reader) {
      const { done, value } = await overNetwork(reader.read(), signal);
      if (done) break;
      const lines = (unfinished + value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) onLine(line);
    }
  },

  async fetchFile(route, body, signal) {
    const response = await post(route, body, "*/*", signal);
    return { file: await overNetwork(response.blob(), signal), leftOut: response.headers.get("queens-left-out") };
  },

  async keepListening() {
    if (!document.hidden) setLost(!(await fetch("api/v1/about", { method: "HEAD" }).catch(() => undefined)));
    setTimeout(server.keepListening, HEARTBEAT_INTERVAL);
  },
};

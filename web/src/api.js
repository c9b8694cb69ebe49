// Talks to the server.

/** @import { About, Board, Replies, Work } from "./types.js" */

const HEARTBEAT_INTERVAL = 2000;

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
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function post(route, request, signal) {
  const headers = { "content-type": "application/json", accept: "application/x-ndjson, */*" };
  const sent = fetch(`api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
  const response = await overNetwork(sent, signal);
  if (!response.ok) throw new Error((await overNetwork(response.json(), signal)).error);
  return response;
}

/**
 * The reply's last line is the answer. Any before it that are not progress go to `onLine`.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} request
 * @param {Work} work
 * @param {(line: object) => void} [onLine]
 * @returns {Promise<Replies[Route]>}
 */
export async function ask(route, request, { signal, onProgress } = {}, onLine = undefined) {
  const response = await post(route, request, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, answer] = ["", /** @type {Replies[Route] | undefined} */ (undefined)];
  while (reader) {
    const { done, value } = await overNetwork(reader.read(), signal);
    if (done) break;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if ("error" in line) throw new Error(line.error);
      if ("progress" in line) {
        onProgress?.(line.progress);
      } else {
        answer = line;
        onLine?.(line);
      }
    }
  }
  if (!answer) throw new Error("the server’s reply was cut short");
  return answer;
}

/**
 * @param {Board} board
 * @param {string} format
 * @param {Work} work
 */
export async function write(board, format, { signal }) {
  const response = await post("write", { board, format }, signal);
  return { file: await overNetwork(response.blob(), signal), leftOut: response.headers.get("queens-left-out") };
}

/** @returns {Promise<About>} */
export async function fetchAbout() {
  return (await overNetwork(fetch("api/v1/about"))).json();
}

/** So that the page knows of a stopped server even while it asks for nothing. */
export async function keepListening() {
  if (!document.hidden) setLost(!(await fetch("api/v1/about", { method: "HEAD" }).catch(() => undefined)));
  setTimeout(keepListening, HEARTBEAT_INTERVAL);
}

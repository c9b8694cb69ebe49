// Asks the engine, which is behind the server, or in an exported page in its own workers.

/** @import { Board, Replies, Work } from "./types.js" */
/** @import { Engine } from "./engine/types.js" */
import { packedEngine } from "./engine/packed.js";
import { server } from "./engine/server.js";

export { connection, ServerLost } from "./engine/server.js";

/** @type {Engine} */
const engine = packedEngine() ?? server;

export const { fetchAbout, keepListening, lanes } = engine;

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
  let answer = /** @type {Replies[Route] | undefined} */ (undefined);
  await engine.fetchLines(route, JSON.stringify(request), signal, (text) => {
    const line = JSON.parse(text);
    if ("error" in line) throw new Error(line.error);
    if ("progress" in line) return onProgress?.(line.progress);
    answer = line;
    onLine?.(line);
  });
  if (!answer) throw new Error("the server’s reply was cut short");
  return answer;
}

/**
 * For a route that answers with a file. It reports no progress.
 * @param {string} route
 * @param {object} request
 * @param {Work} work
 */
export const fetchFile = (route, request, { signal } = {}) => engine.fetchFile(route, JSON.stringify(request), signal);

/**
 * @param {Board} board
 * @param {string} format
 * @param {Work} work
 */
export const write = (board, format, work) => fetchFile("write", { board, format }, work);

// Counts a board's solutions, on several cores if that is worth it.

/** @import { Board, Work } from "../types.js" */
import { ask, lanes } from "../api.js";
import { isPlain } from "../rules.js";

/** With fewer unfilled rows, a count is over before more workers could start. With more, no number would do. */
const [FEWEST_ROWS, MOST_ROWS] = [17, 24];

/**
 * @param {Board} board
 * @param {boolean} unique
 * @param {Work} work
 * @returns {Promise<string | null>} Null if it is out of reach.
 */
export async function countSolutions(board, unique, work) {
  const rows = board.n - board.queens.length;
  if (lanes === 1 || !isPlain(board) || rows < FEWEST_ROWS || rows > MOST_ROWS) {
    return (await ask("count", { board, unique }, work)).solutions;
  }
  const total = await sumOfParts(board, work);
  if (total === null || !unique) return total;
  return (await ask("count", { board, unique, total }, { signal: work.signal })).solutions;
}

/**
 * @param {Board} board
 * @param {Work} work
 */
async function sumOfParts(board, { signal, onProgress }) {
  const others = new AbortController();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => others.abort(signal.reason), { signal: others.signal });
  const shares = Array.from({ length: lanes }, () => 0);
  const parts = shares.map(async (_, index) => {
    /** @param {number} share */
    const report = (share) => {
      shares[index] = share;
      onProgress?.(shares.reduce((sum, each) => sum + each) / lanes);
    };
    const { solutions } = await ask(
      "count",
      { board, part: [index + 1, lanes] },
      { signal: others.signal, onProgress: report },
    );
    if (solutions !== null) report(1);
    return solutions;
  });
  try {
    const subtotals = await Promise.all(parts);
    return subtotals.every((part) => part !== null)
      ? String(subtotals.reduce((sum, part) => sum + BigInt(part), 0n))
      : null;
  } finally {
    // If one part fails, the rest are of no use.
    others.abort();
  }
}

// The stored module against the server, with no browser: the page's own pool and worker run on Node's threads.

import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { Pool } from "../src/engine/pool.js";
import { startServer } from "./programs.js";

const read = (path) => readFileSync(new URL(path, import.meta.url));
const module = WebAssembly.compile(gunzipSync(read("../engine.wasm.gz")));

const AS_IN_A_BROWSER = `
  const port = require("node:worker_threads").parentPort;
  const [addEventListener, postMessage] = [port.addEventListener.bind(port), port.postMessage.bind(port)];`;

/** @param {string} prelude Runs in each worker first. */
function startPool(prelude = "") {
  const live = new Set();
  const pool = new Pool(() => {
    const thread = new Worker(AS_IN_A_BROWSER + prelude + read("../src/engine/worker.js"), { eval: true });
    const worker = Object.assign(new EventTarget(), {
      postMessage: (message) => thread.postMessage(message),
      terminate: () => thread.terminate(),
    });
    live.add(thread);
    thread.on("message", (data) => worker.dispatchEvent(new MessageEvent("message", { data })));
    thread.on("error", () => worker.dispatchEvent(new Event("error")));
    thread.on("exit", () => live.delete(thread));
    stops.push(worker.terminate);
    return worker;
  }, module);
  return Object.assign(pool, { live });
}

const stops = [];
let server;
let pool;
test.beforeAll(async () => {
  [server, pool] = [await startServer(), startPool()];
});
test.afterAll(() => Promise.all([server.stop, ...stops.splice(0)].map((stop) => stop())));

const post = (route, body) =>
  fetch(`${server.address}api/v1/${route}`, route === "about" ? {} : { method: "POST", body });

async function linesFrom(pool, route, request, signal = undefined) {
  const lines = [];
  await pool.fetchLines(route, JSON.stringify(request), signal, (line) => lines.push(JSON.parse(line)));
  return lines;
}

/** Both answer it alike, but for progress and times. Gives the last line. */
async function same(route, request) {
  const steady = (lines) => lines.filter((line) => !("progress" in line)).map(({ seconds, ...rest }) => rest);
  const [ours, text] = await Promise.all([
    linesFrom(pool, route, request).catch(({ message }) => [{ error: message }]),
    post(route, JSON.stringify(request)).then((response) => response.text()),
  ]);
  const theirs = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  // As text, which is much the quicker to compare.
  const [actual, expected] = [ours, theirs].map((lines) => JSON.stringify(steady(lines)));
  if (actual !== expected) expect(steady(ours), `${route} ${JSON.stringify(request)}`).toEqual(steady(theirs));
  return ours.at(-1);
}

/** And it is not a refusal. */
async function agreed(route, request) {
  const answer = await same(route, request);
  expect(answer.error, `${route} ${JSON.stringify(request)}`).toBeUndefined();
  return answer;
}

const NAUCK = {
  n: 8,
  queens: [
    [5, 2],
    [4, 4],
  ],
};
const CONSTRAINED = [
  NAUCK,
  { n: 13, queens: [[7, 7]] },
  {
    n: 14,
    blocked: [
      [1, 2],
      [14, 13],
    ],
  },
  { n: 12, diagonals: { sum: [13], difference: [0] } },
  {
    n: 8,
    queens: [
      [1, 1],
      [2, 2],
    ],
  },
];

test("every algorithm takes the same steps, from any seed", async () => {
  for (const { name: algorithm, random } of (await agreed("about", {})).algorithms) {
    for (const [n, seed] of random
      ? [
          [8, 1],
          [20, 2 ** 32 + 5],
          [64, 2 ** 53 - 1],
        ]
      : [
          [8, 0],
          [33, 0],
        ]) {
      const run = { algorithm, board: { n }, seed, all: true, calls: n === 8 };
      const { steps } = await agreed("survey", { run, limit: 20_000 });
      await agreed("steps", { run, from: 1, count: 20 });
      await agreed("steps", { run, from: Math.max(1, steps - 20), count: 20 });
      await agreed("find", { run, what: "backtrack", step: steps, backwards: true });
    }
    await same("steps", { run: { algorithm, board: NAUCK, seed: 3 }, from: 1, count: 50 });
  }
});

test("a race does the same work", async () => {
  const algorithms = (await agreed("about", {})).algorithms.map(({ name }) => name);
  await agreed("compare", { algorithms, sizes: [4, 5], seconds: 10, seed: 7 });
  await agreed("compare", { algorithms: ["swap", "explicit", "wirth"], sizes: [100_000], seconds: 10, seed: 7 });
});

test("puzzles, hints and verdicts are the same", async () => {
  for (const difficulty of (await agreed("about", {})).difficulties) {
    for (const [n, seed] of [
      [8, 1],
      [10, 2 ** 40],
    ]) {
      const { board } = await agreed("puzzle", { n, difficulty, seed });
      await agreed("hint", { board, clues: board });
      await agreed("remaining", { board });
      expect(await agreed("check", { board })).toMatchObject({ solutions: "1" });
    }
  }
  // A verdict gives up counting after 2 s, so it is the same only where the count is short.
  for (const board of CONSTRAINED.filter(({ n }) => n <= 12)) await agreed("check", { board });
  for (const board of [...CONSTRAINED, { n: 40 }, { n: 64, queens: [[3, 9]] }]) await agreed("hint", { board });
});

test("other rules give the same puzzles, hints and counts", async () => {
  const wanted = [{ regions: true, difficulty: "hard" }, { regions: true }, { torus: true }, { superqueens: true }];
  for (const rules of wanted) {
    const n = rules.superqueens ? 11 : 7;
    const { board } = await agreed("puzzle", { n, seed: 2 ** 40, ...rules });
    await agreed("hint", { board, clues: board });
    expect(await agreed("check", { board })).toMatchObject({ solutions: "1" });
    const empty = { ...board, queens: [], blocked: [] };
    await agreed("count", { board: empty, unique: true });
    await agreed("solutions", { board: empty, from: 1, count: 3 });
    await agreed("remaining", { board: empty });
  }
  await agreed("read", { text: "🟥🟥🟦🟦\n🟥🟩🟩🟦\n🟩🟩🟩🟦\n🟩🟨🟨🟨" });
});

test("counts are the same, whole and in parts", async () => {
  for (const board of [...Array.from({ length: 14 }, (_, index) => ({ n: index + 1 })), ...CONSTRAINED]) {
    const { solutions: total } = await agreed("count", { board });
    let sum = 0n;
    for (const part of [1, 2, 3]) sum += BigInt((await agreed("count", { board, part: [part, 3] })).solutions);
    expect(String(sum)).toBe(total);
    const distinct = await agreed("count", { board, unique: true });
    expect(await agreed("count", { board, unique: true, total })).toEqual(distinct);
    for (const unique of [false, true]) await agreed("solutions", { board, unique, from: 300, count: 3 });
  }
});

test("every format is written and read alike", async () => {
  for (const format of (await agreed("about", {})).formats) {
    const board = format === "regions" ? { n: 4, queens: [], regions: ["AABB", "ACBB", "CCDB", "CDDD"] } : NAUCK;
    const body = JSON.stringify({ board: { ...board, blocked: [[1, 1]] }, format });
    const [{ file, leftOut }, response] = await Promise.all([pool.fetchFile("write", body), post("write", body)]);
    const headers = ["content-type", "queens-left-out"].map((name) => response.headers.get(name));
    expect([file.type, leftOut], format).toEqual(headers);
    expect(Buffer.from(await file.arrayBuffer()).equals(Buffer.from(await response.arrayBuffer())), format).toBe(true);
    await same("read", { text: await file.text() });
  }
  await agreed("read", { text: "\ufeff· ♛ · ·\r\n· · · ♛\r\n♛ · · ·\r\n· · ♛ ·\r\n" });
});

test("figures are the same, byte for byte", async () => {
  for (const { name: kind } of (await agreed("about", {})).figures) {
    const body = JSON.stringify({ run: { algorithm: "safe-blind", board: { n: 5 }, seed: 2 ** 40 }, kind, to: 8 });
    const [{ file }, response] = await Promise.all([pool.fetchFile("figure", body), post("figure", body)]);
    expect(Buffer.from(await file.arrayBuffer()).equals(Buffer.from(await response.arrayBuffer())), kind).toBe(true);
  }
});

test("refusals are the same, also for numbers past 32 bits", async () => {
  const run = { algorithm: "wirth", board: { n: 8 } };
  for (const [route, request] of [
    ["count", { board: { n: 2 ** 32 + 8 } }],
    ["count", { board: { n: 8, queens: [[2 ** 32 + 1, 1]] } }],
    ["count", { board: { n: 8 }, part: [3, 2] }],
    ["steps", { run, from: 1, count: 2 ** 32 + 1 }],
    ["steps", { run: { ...run, algorithm: "<b>" }, from: 1, count: 1 }],
    ["puzzle", { n: 3, difficulty: "easy" }],
    ["read", { text: "4294967298 4 1 3" }],
    ["read", { text: " ".repeat(256 << 10) }],
    ["write", { board: NAUCK, format: "doc" }],
    ["compare", { algorithms: ["wirth"], sizes: [8], seconds: 11 }],
  ]) {
    expect(await same(route, request)).toHaveProperty("error");
  }
});

test("a long request reports progress, holds up no other, and ends with its worker", async () => {
  const [own, work] = [startPool(), new AbortController()];
  const shares = [];
  const long = own.fetchLines("count", '{"board":{"n":21}}', work.signal, (line) =>
    shares.push(JSON.parse(line).progress),
  );
  await expect.poll(() => shares.at(-1)).toBeGreaterThan(0);
  expect(await linesFrom(own, "count", { board: { n: 6 } })).toContainEqual({ solutions: "4" });
  const [busy] = own.live;
  work.abort();
  await expect(long).rejects.toMatchObject({ name: "AbortError" });
  await expect.poll(() => own.live.has(busy)).toBe(false);
});

test("more requests at once than there are warm workers are all answered", async () => {
  const own = startPool();
  const answers = await Promise.all([4, 5, 6].map((n) => linesFrom(own, "count", { board: { n } })));
  expect(answers.map((lines) => lines.at(-1).solutions)).toEqual(["2", "10", "4"]);
});

test("a worker that traps is reported and replaced", async () => {
  const own = startPool(`addEventListener("message", ({ data }) => {
    if (data.route === "hint") performance.now = () => Number.NaN;
  });`);
  await expect(linesFrom(own, "hint", { board: NAUCK })).rejects.toThrow(
    /engine stopped.*started again.*board is kept/,
  );
  expect(await linesFrom(own, "count", { board: NAUCK })).toContainEqual({ solutions: "2" });
});

test("work that the memory won't hold names the command to use", async () => {
  // The memory is grown to its limit, so that the module can have no more.
  const own = startPool(`addEventListener("message", ({ data }) => {
    if (data.route !== "compare") return;
    engine ??= new WebAssembly.Instance(data.module, { host }).exports;
    engine.memory.grow(65_536 - engine.memory.buffer.byteLength / 65_536);
  });`);
  const race = { algorithms: ["swap"], sizes: [100_000], seconds: 1 };
  await expect(linesFrom(own, "compare", race)).rejects.toThrow(/more memory.*queens gui/);
  expect(await linesFrom(own, "count", { board: NAUCK })).toContainEqual({ solutions: "2" });
});

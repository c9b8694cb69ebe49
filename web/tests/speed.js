// The visualiser's benchmark: `npm run bench`. docs/benchmarks.md has the method.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { browsers, exportPage, programFor, startServer } from "./programs.js";

const RUNS = 9;
const FRAME = 1000 / 60;
const CLASS_SIZE = 30;
const LESSON = 20_000;

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

function report(work, times, share, target) {
  const [figure, median, worst] = [share, 0.5, 1].map((at) => quantile(times, at));
  const measured = `median ${median.toFixed(1)}, 95% ${quantile(times, 0.95).toFixed(1)}, worst ${worst.toFixed(1)} ms`;
  console.log(
    `${work.padEnd(48)}${measured.padEnd(48)}${target.toFixed(0)} ms: ${figure <= target ? "met" : "MISSED"}`,
  );
}

const server = await startServer({ profile: "release" });
const file = exportPage({ profile: "release" });
const browser = await chromium.launch(browsers.chromium.launchOptions);

/** In a fresh profile, so with nothing cached. */
async function withPage(address, use) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  await page.addInitScript(() => {
    // The time at which the first frame that passes `isReady` has been painted.
    globalThis.painted = (isReady) =>
      new Promise((resolve) => {
        const look = () => (isReady() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
        requestAnimationFrame(look);
      });
    globalThis.firstBoard = painted(() => document.querySelector(".board .dark-squares"));
  });
  // A new browser window goes on starting for a while, which is not the page's doing.
  await sleep(700);
  await page.goto(address);
  const result = await use(page);
  await context.close();
  return result;
}

async function repeated(address, use) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await withPage(address, (page) => use(page, run)));
  return times;
}

/** From a number's being entered, to the painting of the frame in which `selector` has `text`. */
async function timeEntry(page, id, number, selector, text) {
  await sleep(500);
  const enter = async ([id, number, selector, text]) => {
    const [field, start] = [document.getElementById(id), performance.now()];
    field.value = number;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
    return (await painted(() => document.querySelector(selector)?.textContent.startsWith(text))) - start;
  };
  return page.evaluate(enter, [id, number, selector, text]);
}

/** The script, style, layout and paint of each of 600 steps forward and back, over a window's edge. */
async function timeSteps(page) {
  await page.waitForSelector(".pane[data-step]");
  await sleep(500);
  return page.evaluate(async () => {
    const times = [];
    const shown = () => document.querySelector(".pane").dataset.step;
    for (const key of ["ArrowRight", "ArrowLeft"].flatMap((key) => Array(300).fill(key))) {
      await new Promise(requestAnimationFrame);
      const [start, before] = [performance.now(), shown()];
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      if (shown() === before) await painted(() => shown() !== before);
      else await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  });
}

const post = (route, request, signal) =>
  fetch(`${server.address}api/v1/${route}`, { method: "POST", body: JSON.stringify(request), signal });

/** Half watch at 1,000 steps a second, and half play a move, with its overlay and a check or a hint, every 0.5 s. */
async function pupil(number, times) {
  const timed = async (route, request) => {
    const start = performance.now();
    const response = await post(route, request);
    const text = await response.text();
    times.push(performance.now() - start);
    assert.equal(response.status, 200, text);
    return JSON.parse(text);
  };
  const names = ["wirth", "forward-checking", "dancing-links", "annealing", "genetic"];
  const run = { algorithm: names[number % names.length], board: { n: 12 }, seed: number, all: true };
  let [board, from] = [undefined, 1];
  await sleep((500 * number) / CLASS_SIZE);
  for (const end = performance.now() + LESSON; performance.now() < end; await sleep(500)) {
    if (number % 2 === 0) {
      if (from === 1) await timed("survey", { run, limit: 100_000 });
      from = (await timed("steps", { run, from, count: 500 })).last ? 1 : from + 500;
    } else {
      board ??= (await timed("puzzle", { n: 10, difficulty: "medium", seed: number + from++ })).board;
      await timed("remaining", { board });
      await timed("check", { board });
      const { square } = await timed("hint", { board });
      board = square ? { ...board, queens: [...board.queens, square] } : undefined;
    }
  }
}

async function timeClass() {
  const [times, teacher] = [[], new AbortController()];
  const race = { algorithms: ["naive-blind"], sizes: [4, 20, 21, 22, 23, 24], seconds: 10 };
  assert.equal((await post("compare", race, teacher.signal)).status, 200);
  await Promise.all(Array.from({ length: CLASS_SIZE }, (_, number) => pupil(number, times)));
  teacher.abort();
  return times;
}

async function timeViews({ address }, firstBoardTarget) {
  report("the first board", await repeated(address, (page) => page.evaluate(() => firstBoard)), 0.5, firstBoardTarget);
  for (const [algorithm, n] of [
    ["wirth", 8],
    ["wirth", 32],
    ["dancing-links", 32],
    ["annealing", 32],
    ["genetic", 32],
  ]) {
    report(
      `a step of ${algorithm}, n = ${n}`,
      await withPage(`${address}#algorithm=${algorithm}&n=${n}&step=350`, timeSteps),
      0.95,
      FRAME,
    );
  }
  const jump = (page) => timeEntry(page, "watch-step", 1e6, ".pane[data-step='1000000']", "");
  report("a jump to step 1,000,000 of wirth, n = 16", await repeated(`${address}#n=16`, jump), 0.5, 300);
}

async function timeCounts() {
  for (const [n, target] of [
    [16, 1000],
    [18, 10_000],
  ]) {
    const words = ["count", String(n), "--threads", "1", "--json"];
    const native = Array.from({ length: RUNS }, () => JSON.parse(execFileSync(programFor("release"), words)));
    const title = `Solution 1 of ${BigInt(native[0].solutions).toLocaleString("en")}`;
    const times = await repeated(`${file.address}#view=solutions`, (page) =>
      timeEntry(page, "size", n, "#solutions-title", title),
    );
    report(`counting n = ${n}`, times, 0.5, target);
    const nativeTime =
      1000 *
      quantile(
        native.map(({ seconds }) => seconds),
        0.5,
      );
    console.log(
      `  ${(quantile(times, 0.5) / nativeTime).toFixed(1)} times the command's ${nativeTime.toFixed(0)} ms on one thread`,
    );
  }
}

try {
  const { size } = statSync(file.file);
  console.log(`From the file, of ${size.toLocaleString("en")} bytes (1.5 MB: ${size < 1.5e6 ? "met" : "MISSED"})`);
  await timeViews(file, 500);
  await timeCounts();
  console.log("From the server");
  await timeViews(server, 300);
  for (const [distinct, total] of [14_772_512, 1_846_955].entries()) {
    const find = (page, run) => {
      const number = Math.floor((total * (run + 1)) / RUNS);
      const title = `${distinct ? "Distinct solution" : "Solution"} ${number.toLocaleString("en")} of`;
      return timeEntry(page, "solutions-number", number, "#solutions-title", title);
    };
    const work = `${distinct ? "distinct " : ""}solution number k, n = 16`;
    report(work, await repeated(`${server.address}#view=solutions&n=16&distinct=${distinct}`, find), 1, 1000);
  }
  const replies = await timeClass();
  report(`${replies.length} replies to ${CLASS_SIZE} clients, beside a race`, replies, 0.95, 200);
} finally {
  await browser.close();
  await server.stop();
  file.stop();
}

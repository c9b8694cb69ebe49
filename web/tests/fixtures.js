import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { browsers, exportPage, startServer } from "./programs.js";

export { expect };

/** Every test fails on a console error, or on a request to anywhere else. */
export const test = base.extend({
  source: ["server", { option: true, scope: "worker" }],
  site: [
    async ({ source }, use) => {
      const site = source === "file" ? exportPage() : await startServer();
      await use(site);
      await site.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.address),
  offline: ({ source }, use) => use(source === "file"),
  /** For a test that makes a request fail on purpose, which the browser itself logs. */
  expectsFailedRequests: [false, { option: true }],
  page: async ({ page, baseURL, offline, expectsFailedRequests }, use) => {
    if (isFirefox(page)) changeHashesInPage(page, baseURL);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    const allowed = offline ? /^(file|blob|data):/ : /^(blob:|data:|http:\/\/127\.0\.0\.1:)/;
    page.on("request", (request) => allowed.test(request.url()) || faults.push(request.url()));
    page.on("console", (message) => {
      const isExpected = expectsFailedRequests && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

const isFirefox = (page) => page.context().browser().browserType().name() === "firefox";

/** Now and then Playwright takes a change of just the hash in Firefox for a new document, and waits for ever. */
function changeHashesInPage(page, baseURL) {
  const load = page.goto.bind(page);
  const change = (hash) =>
    new Promise((resolve) => {
      if (location.hash === hash) return resolve();
      addEventListener("hashchange", () => resolve(), { once: true });
      location.hash = hash;
    });
  page.goto = (address, options) => {
    const { href, hash } = new URL(address, baseURL);
    const isSameDocument = hash && href === new URL(hash, page.url()).href;
    return isSameDocument ? page.evaluate(change, hash) : load(address, options);
  };
}

/** What is on the clipboard. */
export const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Each request to the engine that matches waits until the function that is given back is called. */
export async function holdBack(page, route) {
  await page.evaluate((route) => {
    const held = Promise.withResolvers();
    globalThis.release = held.resolve;
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = async function (message) {
      if (message.route === route) await held.promise;
      post.call(this, message);
    };
    globalThis.fetch = new Proxy(fetch, {
      async apply(send, self, words) {
        if (words[0].endsWith(route)) await held.promise;
        return send.apply(self, words);
      },
    });
  }, route);
  return () => page.evaluate(() => release());
}

export const tab = (page, name) => page.getByRole("link", { name, exact: true });
export const radio = (page, name) => page.getByRole("radio", { name, exact: true });

/** The middle of a square of the first board in view. */
export async function middleOf(page, name, n = 8) {
  const { x, y, width } = await page.locator(".board .frame:visible").first().boundingBox();
  const [column, row] = [name.charCodeAt(0) - 96, n + 1 - Number(name.slice(1))];
  return [x + (width * (column - 0.5)) / n, y + (width * (row - 0.5)) / n];
}

/** A quick drag with a finger, which only Chromium can be given. */
export async function flick(page, names, n) {
  const finger = await page.context().newCDPSession(page);
  const places = await Promise.all(names.map((name) => middleOf(page, name, n)));
  for (const [index, [x, y]] of places.entries()) {
    await finger.send("Input.dispatchTouchEvent", {
      type: index ? "touchMove" : "touchStart",
      touchPoints: [{ x, y }],
    });
  }
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export const expectQueens = (page, names) =>
  expect(page.locator(".board:visible").first()).toHaveAttribute("aria-label", new RegExp(`queens on ${names}$`));

/** The numbers on the first board, as the text of each square that has one, by "row,column". */
export function numbersOn(page, kind = "") {
  return page.locator(`.board:visible .numbers text${kind}`).evaluateAll((runs) => {
    const found = {};
    for (const run of runs) {
      const [row, places] = [Math.ceil(run.getAttribute("y") / 100), run.getAttribute("x").split(" ")];
      for (const [index, x] of places.entries()) {
        const square = `${row},${Math.ceil(x / 100)}`;
        found[square] = (found[square] ?? "") + run.textContent[index];
      }
    }
    return found;
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const square = (page, name) => page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
export const field = (page, name) => page.getByRole("spinbutton", { name, exact: true });
export const menu = (page, name) => page.getByRole("combobox", { name, exact: true });

/** By real keys, since in Firefox `fill` adds to a number and doesn't replace it. */
export async function enter(locator, value) {
  await locator.waitFor();
  await locator.press("Control+a");
  await locator.press("Delete");
  await locator.pressSequentially(String(value));
  await locator.press("Enter");
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** By the Tab key alone. */
export async function tabTo(page, locator) {
  await expect(locator).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    const key = await locator.evaluate((element) => {
      if (element.contains(document.activeElement)) return undefined;
      return element.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
        ? "Shift+Tab"
        : "Tab";
    });
    if (!key) return;
    await page.keyboard.press(key);
  }
  throw new Error(`Tab never reaches ${locator}`);
}

export const expectStep = (page, step) => expect(page.locator(".pane").first()).toHaveAttribute("data-step", `${step}`);

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

/** Firefox doesn't tell Playwright of a download, so its folder is watched. */
async function savedByFirefox(start) {
  const folder = browsers.firefox.launchOptions.downloadsPath;
  mkdirSync(folder, { recursive: true });
  await start();
  const isWhole = ([name, ...more]) =>
    name && more.length === 0 && statSync(path.join(folder, name), { throwIfNoEntry: false })?.size > 0;
  await expect.poll(() => isWhole(readdirSync(folder))).toBe(true);
  const [name] = readdirSync(folder);
  const text = readFileSync(path.join(folder, name), "latin1");
  rmSync(path.join(folder, name));
  return { name, text };
}

export async function downloaded(page, name) {
  if (isFirefox(page)) return savedByFirefox(() => button(page, name).click());
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const chunks = await (await download.createReadStream()).toArray();
  return { name: download.suggestedFilename(), text: Buffer.concat(chunks).toString("latin1") };
}

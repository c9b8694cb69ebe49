import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { startServer } from "./programs.js";

export { expect };

/** Every test fails on a console error, or on a request to anywhere else. */
export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.address),
  /** For a test that makes a request fail on purpose, which the browser itself logs. */
  expectsFailedRequests: [false, { option: true }],
  page: async ({ page, expectsFailedRequests }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => request.url().includes("http://127.0.0.1:") || faults.push(request.url()));
    page.on("console", (message) => {
      const isExpected = expectsFailedRequests && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const square = (page, name) => page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
export const field = (page, name) => page.getByRole("spinbutton", { name, exact: true });
export const menu = (page, name) => page.getByRole("combobox", { name, exact: true });

export async function enter(locator, value) {
  await locator.fill(String(value));
  await locator.press("Enter");
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** By the Tab key alone. */
export async function tabTo(page, locator) {
  await expect(locator).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    if (await locator.evaluate((element) => element.contains(document.activeElement))) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${locator}`);
}

export const expectStep = (page, step) => expect(page.locator(".pane").first()).toHaveAttribute("data-step", `${step}`);

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const chunks = await (await download.createReadStream()).toArray();
  return { name: download.suggestedFilename(), text: Buffer.concat(chunks).toString("latin1") };
}

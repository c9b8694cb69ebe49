import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { button, downloaded, enter, expect, expectQueens, expectStep, field, menu, square, test } from "./fixtures.js";

test("a run is saved as each kind of figure", async ({ page }) => {
  await page.goto("#n=4&step=20");
  await expectStep(page, 20);
  for (const [kind, name, text] of [
    ["tree", "wirth-4-tree.svg", /<svg.*dead end/s],
    ["dot", "wirth-4-dot.dot", /digraph/],
    ["sheet", "wirth-4-sheet.svg", /<svg.*Reject a3/s],
    ["gif", "wirth-4-gif.gif", /^GIF89a/],
    ["tikz", "wirth-4-tikz.tex", /begin\{tikzpicture\}/],
  ]) {
    await button(page, "Figure…").click();
    await menu(page, "Figure").selectOption(kind);
    expect(await downloaded(page, "Save")).toEqual({ name, text: expect.stringMatching(text) });
  }
});

test.describe(() => {
  test.use({ expectsFailedRequests: true });

  test("a figure past its limit says so", { tag: "@once" }, async ({ page }) => {
    await page.goto("#algorithm=annealing");
    await button(page, "Figure…").click();
    await expect(menu(page, "Figure").getByRole("option", { name: "tree" })).toHaveCount(0);
    await enter(field(page, "To step"), 500);
    await expect(page.locator("#figure-error")).toContainText("holds up to 240 steps");
  });
});

test.describe(() => {
  test.use({ offline: false });

  test("another site embeds a view, from the server or from a static host's sub-path", async ({ page, site }) => {
    const framed = site.file ? "course/week-3/queens.html" : site.address;
    const host = createServer(({ url }, response) => {
      const frame = `<link rel="icon" href="data:,"><iframe width="640" height="400" src="${framed}#view=play&n=4&queens=b4#embed">`;
      response
        .setHeader("content-type", "text/html")
        .end(url.endsWith("queens.html") ? readFileSync(site.file) : frame);
    });
    await once(host.listen(0, "127.0.0.1"), "listening");
    try {
      await page.goto(`http://127.0.0.1:${host.address().port}/`);
      const frame = page.frameLocator("iframe");
      await square(frame, "d3").click();
      await button(frame, "Check").click();
      await frame.getByRole("link", { name: "Browse the completions" }).click();
      await expect(frame.locator("#solutions-title")).toHaveText("Solution 1 of 1");
      await expect(frame.getByRole("navigation")).toBeHidden();
      await expect(frame.locator("#solutions-board")).toBeInViewport({ ratio: 1 });
    } finally {
      host.close().closeAllConnections();
    }
  });
});

test("a worker that dies is reported and replaced, and the board is kept", { tag: "@file" }, async ({ page }) => {
  await page.goto("#view=play&queens=b4");
  await square(page, "d5").click();
  // The next request is one that the worker's own script throws on.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      // An idle worker may still be getting its module.
      if (!message.route) return post.call(this, message);
      Worker.prototype.postMessage = post;
      post.call(this, null);
    };
  });
  await button(page, "Check").click();
  await expect(page.locator("#notice")).toContainText("The engine stopped, and has been started again");
  await expectQueens(page, "b4, d5");
  await button(page, "Check").click();
  await expect(page.locator("#play-advice")).toContainText("It can be completed in 2 ways.");
});

test("a browser with no WebAssembly is told what to use", { tag: "@file" }, async ({ page }) => {
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto("");
  await expect(page.locator("#notice")).toContainText("This browser lacks WebAssembly");
});

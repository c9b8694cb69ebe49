import { button, enter, expect, expectStep, field, holdBack, menu, press, tabTo, test } from "./fixtures.js";

const sentence = (page) => page.locator(".sentence").first();
const counter = (page, name) => page.locator(".counters > div", { hasText: name }).locator("dd").first();
const picture = (page) => page.locator("#watch-panes").screenshot({ mask: [page.locator(".transport")] });
const algorithms = async (request) => (await (await request.get("api/v1/about")).json()).algorithms;

test("by mouse: step, see why, jump, scrub and play", async ({ page }) => {
  await page.goto("");
  await expect(sentence(page)).toHaveText("Start wirth: 8 queens on the 8 x 8 board.");
  for (let step = 1; step < 4; step++) await button(page, "Step forward").click();
  await expect(sentence(page)).toHaveText("Call try(2), to fill row 2.");
  await expect(page.locator(".code [aria-current]")).toContainText("else: try(row + 1)");
  await expect(page.locator(".frames li")).toHaveText(["try(2)", "try(1)a8"]);
  for (let step = 4; step < 6; step++) await button(page, "Step forward").click();
  await expect(sentence(page)).toContainText("Reject b7 (row 2, column 2): the queen on a8");
  await expect(page.locator(".code [aria-current]")).toContainText("if its column and both diagonals are free");
  await expect(page.locator(".ray.attack")).toHaveCount(1);
  await expect(page.getByRole("img", { name: "column: 1 taken; row + column: 2 taken" })).toBeVisible();
  await expect(page.locator(".frames li")).toHaveText(["try(2)b7 ×", "try(1)a8"]);

  await button(page, "Next backtrack").click();
  await expect(sentence(page)).toHaveText(/^Take the queen back from d4 .*: it leaves row 6 with no safe square\.$/);
  await button(page, "Next solution").click();
  await expect(sentence(page)).toHaveText("Solution 1: a8 e7 h6 f5 c4 g3 b2 d1.");
  await expect(page.locator(".pane .board.solved")).toBeVisible();
  await expect(counter(page, "Tests")).toHaveText("876");
  await button(page, "Previous solution").click();
  await expect(page.locator("#notice")).toContainText("There is no earlier solution.");

  const timeline = page.getByRole("slider", { name: "Timeline" });
  const { x, y, width, height } = await timeline.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width + 10, y + height / 2, { steps: 20 });
  await page.mouse.up();
  await expect(sentence(page)).toHaveText("The search is over.");
  await expect(counter(page, "Solutions")).toHaveText("92");
  await expect(counter(page, "Tests")).toHaveText("15,720");

  await enter(field(page, "Size"), 6);
  await menu(page, "Speed").selectOption("5000");
  await button(page, "Play").click();
  await expect(counter(page, "Solutions")).toHaveText("4");
  await expect(sentence(page)).toHaveText("The search is over.");
  await expect(button(page, "Play")).toBeVisible();
});

test("by keyboard alone", async ({ page }) => {
  await page.goto("#calls=0");
  await expectStep(page, 1);
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await expectStep(page, 3);
  await expect(sentence(page)).toHaveAttribute("aria-live", "polite");
  await press(page, "s");
  await expect(sentence(page)).toContainText("Solution 1:");
  await press(page, "Shift+B");
  await expect(sentence(page)).toContainText("Take the queen back");
  await press(page, "End");
  await expect(counter(page, "Solutions")).toHaveText("92");
  await press(page, "Shift+S");
  await expect(sentence(page)).toContainText("Solution 92:");
  await press(page, "Home");
  await expectStep(page, 1);
  await press(page, "+", "Space");
  await expect(counter(page, "Placements")).not.toHaveText("0");
  await expect(sentence(page)).toHaveAttribute("aria-live", "off");
  await press(page, "Space");
  await expect(button(page, "Play")).toBeVisible();
  await expect(page).toHaveURL(/speed=10&/);

  await press(page, "Home", "b");
  await expectStep(page, 25);
  await press(page, "ArrowLeft");
  await expectStep(page, 24);
  await tabTo(page, page.getByRole("application"));
  await press(page, "ArrowRight", "ArrowDown");
  await expect(page.locator(".legend")).toHaveText("The square b7 (row 2, column 2) is attacked by a8, c7, b5.");
  await expectStep(page, 24);

  await tabTo(page, menu(page, "Algorithm"));
  await press(page, "ArrowDown");
  await expect(sentence(page)).toContainText("Start stack");
  await tabTo(page, field(page, "Step"));
  await page.keyboard.type("1000\n");
  await expectStep(page, 1000);
});

for (const [algorithm, n] of Object.entries({ wirth: 8, "dancing-links": 8, annealing: 16, genetic: 12 })) {
  test(`stepping back restores the very same picture: ${algorithm}`, { tag: "@once" }, async ({ page }) => {
    // Across the edge of a window, and then afresh.
    await page.goto(`#algorithm=${algorithm}&n=${n}&step=497`);
    const pictures = [];
    for (let step = 497; step <= 503; step++) {
      await expectStep(page, step);
      pictures.push(await picture(page));
      await press(page, "ArrowRight");
    }
    expect(pictures[0].equals(pictures[1])).toBe(false);
    for (let step = 503; step >= 497; step--) {
      await press(page, "ArrowLeft");
      await expectStep(page, step);
      expect((await picture(page)).equals(pictures[step - 497]), `step ${step}`).toBe(true);
    }
    await page.reload();
    await enter(field(page, "Step"), 502);
    await expectStep(page, 502);
    expect((await picture(page)).equals(pictures[5])).toBe(true);
  });
}

test("patches lead to the very state that a jump to the same step gets", { tag: "@once" }, async ({
  page,
  request,
}) => {
  await page.goto("");
  const runs = (await algorithms(request)).map(({ name }) => ({ algorithm: name, board: { n: 10 }, all: true }));
  runs.push({ algorithm: "safe-blind", options: { "on-dead-end": "restart" }, board: { n: 20 } });
  runs.push({ algorithm: "dancing-links", board: { n: 12, queens: [[3, 4]], blocked: [[1, 1]] }, all: true });
  for (const run of runs) {
    const pairs = await page.evaluate(async (request) => {
      const [{ ask }, { Run }] = await Promise.all([import("/src/api.js"), import("/src/watch/run.js")]);
      const [run, pairs] = [new Run(request), []];
      // Backwards, so that a patch that changed an earlier state would show.
      for (const step of [2000, 1777, 1501, 1000, 500, 499, 123, 11, 2, 1]) {
        await run.load(step, {});
        const { state } = await ask("steps", { run: request, from: step + 1, count: 1 });
        pairs.push([step, run.frameAt(step).state, state]);
      }
      return pairs;
    }, run);
    for (const [step, patched, sent] of pairs) expect(patched, `${run.algorithm}, step ${step}`).toEqual(sent);
  }
});

test("the keys still work after a control is clicked", async ({ page }) => {
  await page.goto("");
  await button(page, "Step forward").click();
  await press(page, "Space");
  await expect(button(page, "Pause")).toBeVisible();
  await page.goto("#view=solutions");
  await page.getByLabel("Distinct").click();
  await press(page, "ArrowRight");
  await expect(page.locator("#solutions-title")).toHaveText("Distinct solution 2 of 12");
});

test("every algorithm plays, and reaches a solution", { tag: "@once" }, async ({ page, request }) => {
  const all = await algorithms(request);
  expect(all).toHaveLength(28);
  await page.goto("#n=4&all=0&speed=200&seed=1");
  for (const { name, summary, panels } of all) {
    await menu(page, "Algorithm").selectOption(name);
    await expect(sentence(page)).toContainText(`Start ${name}:`);
    await expect(page.locator(".story > h2")).toHaveText(`${name} ${summary}.`);
    await expect(page.locator(".state > div, .listing > div")).toHaveCount(
      2 + panels.filter((one) => one !== "successors").length,
    );
    await button(page, "Play").click();
    await expect(page.locator(".pane")).not.toHaveAttribute("data-step", /^[123]$/);
    await button(page, "Back to the start").click();
    await expectStep(page, 1);
    await button(page, "Next solution").click();
    await expect(sentence(page), name).toHaveText(/^Solution 1: (b4 d3 a2 c1|c4 a3 d2 b1)\.$/);
  }
});

test("every algorithm is drawn at the smallest and the largest sizes", { tag: "@once" }, async ({ page, request }) => {
  for (const { name } of await algorithms(request)) {
    for (const n of [1, 3, 64]) {
      await page.goto(`#algorithm=${name}&n=${n}&step=150`);
      await expect(page.getByRole("img", { name: `The ${n} by ${n} board` })).toBeVisible();
      await expect(sentence(page), `${name} at ${n}`).not.toBeEmpty();
    }
  }
});

test("two algorithms run on one clock, and one that has ended waits", async ({ page }) => {
  await page.goto("#all=0");
  await menu(page, "Beside").selectOption("bitmask");
  await enter(field(page, "Step"), 30);
  for (const pane of [0, 1]) await expect(page.locator(".pane").nth(pane)).toHaveAttribute("data-step", "30");
  await button(page, "Next solution").click();
  await expect(page.locator(".sentence").nth(1)).toContainText("Solution 1:");
  await button(page, "Next solution").click();
  await expect(page.locator(".sentence")).toHaveText([/^Solution 1:/, "The search is over."]);
});

test("side by side, a near solution doesn't wait for a far one", async ({ page }) => {
  await page.goto("#n=40&beside=forward-checking");
  await button(page, "Next solution").click();
  await expect(page.locator(".sentence").nth(1)).toContainText("Solution 1:");
});

test("quick presses all count, in their order", async ({ page }) => {
  await page.goto("#step=1");
  await expectStep(page, 1);
  await expect(page.locator("#watch-length")).toHaveText(/^of [\d,]+$/);
  // In one task, so that no answer can come between them.
  await page.evaluate(() => {
    for (const key of ["s", "s", "s", "ArrowRight", "s", "ArrowLeft", "ArrowRight"]) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await expect(sentence(page)).toContainText("Solution 4:");
  await expect(counter(page, "Solutions")).toHaveText("4");
});

test("what is being typed stays, whatever arrives meanwhile", async ({ page }) => {
  await page.goto("#view=play");
  await expect(field(page, "Size")).toHaveValue("8");
  const release = await holdBack(page, "puzzle");
  await button(page, "New puzzle").click();
  await field(page, "Size").selectText();
  await page.keyboard.type("1");
  await release();
  await expect(page.locator("#play-move")).toContainText("This puzzle is");
  await page.keyboard.type("2\n");
  await expect(page.locator("#play-status")).toContainText("of 12 queens");
  await expect(field(page, "Size")).toBeFocused();

  await enter(field(page, "Size"), 99);
  await expect(page.locator("#notice")).toContainText("“Size” takes a whole number from 1 to 64.");
  await field(page, "Size").blur();
  await expect(field(page, "Size")).toHaveValue("12");
});

test("a run of millions of steps is scrubbed, and a long search can be cancelled", async ({ page }) => {
  await page.goto("#n=30");
  await enter(field(page, "Step"), 3_000_000);
  await expectStep(page, 3_000_000);
  await expect(page.locator("#watch-length")).toHaveText("of 10,000,000+");
  await button(page, "Next solution").click();
  await expect(page.locator("#busy")).toContainText("Searching…");
  await button(page, "Cancel").click();
  await expect(page.locator("#busy")).toBeHidden();
  await button(page, "Step back").click();
  await expectStep(page, 2_999_999);
});

test.describe(() => {
  test.use({ expectsFailedRequests: true });

  test("an algorithm's own options are checked, and then used", async ({ page }) => {
    await page.goto("#algorithm=genetic&step=30");
    await button(page, "Options…").click();
    await enter(page.getByRole("textbox", { name: /^population/ }), "1");
    await expect(page.locator("#tuning-error")).toContainText("Population must be a whole number from 2");
    await enter(page.getByRole("textbox", { name: /^population/ }), "6");
    await expect(page.getByRole("dialog")).toBeHidden();
    await enter(field(page, "Step"), 30);
    await expect(page.locator(".elders .brood > div")).toHaveCount(6);
    await expect(page).toHaveURL(/options=population:6/);
  });
});

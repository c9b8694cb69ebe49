import {
  button,
  clipboardOf,
  downloaded,
  enter,
  expect,
  expectQueens,
  field,
  flick,
  holdBack,
  menu,
  middleOf,
  numbersOn,
  press,
  square,
  tabTo,
  test,
} from "./fixtures.js";

const status = (page) => page.locator("#play-status");
const advice = (page) => page.locator("#play-advice");

async function paste(page, text) {
  await button(page, "Paste a board…").click();
  await page.locator("#paste-text").fill(text);
  await button(page, "Open").click();
}

test("by mouse: place, clash, drag, block, undo and solve", async ({ page }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Play" }).click();
  await expect(status(page)).toHaveText("0 of 8 queens");
  await enter(field(page, "Size"), 4);
  await square(page, "b4").click();
  await expect(page.locator("#play-board .ray.reach")).toHaveCount(5);
  await square(page, "c3").click();
  await expect(status(page)).toHaveText("2 of 4 queens, 2 in conflict");
  await expect(page.locator("#play-board .ray.attack")).toHaveCount(1);
  await button(page, "Check").click();
  await expect(advice(page)).toContainText("The queens on b4 (row 1, column 2) and c3 (row 2, column 3) attack");

  await square(page, "c3").dragTo(square(page, "d3"));
  await expectQueens(page, "b4, d3");
  await expect(advice(page)).toBeEmpty();
  await button(page, "Check").click();
  await expect(advice(page)).toContainText("It can be completed in 1 way.");

  await square(page, "a2").click({ button: "right" });
  await expect(square(page, "a2")).toHaveAccessibleName(/blocked/);
  await square(page, "a2").click();
  await expectQueens(page, "b4, d3");
  await button(page, "Check").click();
  await expect(advice(page)).toContainText("It can’t be completed. Row 3 has no square left.");
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await expectQueens(page, "b4, c3");
  await button(page, "Redo").click();

  for (const name of ["a1", "a1", "b1"]) await square(page, name).click();
  await square(page, "b1").dragTo(status(page));
  await expectQueens(page, "b4, d3");
  for (const name of ["a2", "c1"]) await square(page, name).click();
  await expect(status(page)).toHaveText("Solved: 4 queens, and no attack");
  await button(page, "Check").click();
  await expect(advice(page)).toContainText("Solved.");
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("a tap just after a quick drag counts", { tag: "@once" }, async ({ page, browserName }) => {
    test.skip(browserName !== "chromium", "only Chromium can be given a finger that moves");
    await page.goto("#view=play&n=4&queens=b1");
    await expectQueens(page, "b1");
    await flick(page, ["b1", "b2", "b3", "b4"], 4);
    await page.touchscreen.tap(...(await middleOf(page, "d3", 4)));
    await expectQueens(page, "b4, d3");
  });
});

test("by keyboard alone", async ({ page }) => {
  await page.goto("");
  await tabTo(page, page.getByRole("link", { name: "Play" }));
  await press(page, "Enter");
  await expect(status(page)).toHaveText("0 of 8 queens");
  await tabTo(page, field(page, "Size"));
  await page.keyboard.type("4\n");
  await tabTo(page, page.getByRole("grid"));
  await press(page, "Enter", "c");
  await expect(advice(page)).toContainText("It can’t be completed.");
  await press(page, "Shift+ArrowRight", "ArrowDown", "End", "Space", "ArrowDown", "b");
  await expectQueens(page, "b4, d3");
  await expect(square(page, "d2")).toHaveAccessibleName("d2, row 3, column 4, blocked, attacked");
  await press(page, "Control+z", "Enter", "Delete", "Home", "Enter", "h");
  await expect(advice(page)).toContainText("Place a queen on c1");
  await tabTo(page, button(page, "Place it"));
  await press(page, "Enter");
  await expect(status(page)).toContainText("Solved");
  await expect(square(page, "c1")).toBeFocused();
});

test("a puzzle keeps its clues, and hints solve it", async ({ page }) => {
  await page.goto("#view=play");
  await menu(page, "Difficulty").selectOption("medium");
  await button(page, "New puzzle").click();
  await expect(page.locator("#play-move")).toContainText("This puzzle is medium");
  const start = await status(page).textContent();
  await page.getByRole("gridcell", { name: /clue/ }).first().press("Delete");
  await expect(page.locator("#play-move")).toContainText("clues");
  await button(page, "Check").click();
  await expect(advice(page)).toContainText("It can be completed in 1 way.");

  let reasons = 0;
  while (!(await status(page).textContent()).startsWith("Solved")) {
    await button(page, "Hint").click();
    await expect(advice(page)).toContainText("it is the only square left in");
    reasons += await advice(page).getByRole("listitem").count();
    await button(page, "Place it").click();
  }
  expect(reasons).toBeGreaterThan(0);
  await button(page, "Clear").click();
  await expect(status(page)).toHaveText(start);
});

test("each free square shows the solutions left, and a count that is too long is not guessed", async ({ page }) => {
  await page.goto("#view=play");
  await page.getByLabel("Solutions left on each square").check();
  await expect.poll(async () => (await numbersOn(page))["1,1"]).toBe("4");
  await expect(square(page, "d8")).toHaveAccessibleName(/18 solutions/);
  await square(page, "a8").click();
  await expect(square(page, "g7")).toHaveAccessibleName(/2 solutions/);

  await button(page, "Clear").click();
  await enter(field(page, "Size"), 34);
  await expect(square(page, "a1")).toHaveAccessibleName(/solutions not known/);
  await button(page, "Check").click();
  await expect(advice(page)).toContainText("It can be completed in at least");
});

test("from a check, the board goes on to Watch and to Solutions", async ({ page }) => {
  await page.goto("#view=play&queens=b4,d5&blocked=a1");
  await button(page, "Check").click();
  await page.getByRole("link", { name: "Browse the completions" }).click();
  await expect(page.locator("#solutions-title")).toHaveText("Solution 1 of 2");
  await page.goBack();
  await button(page, "Check").click();
  await page.getByRole("link", { name: "Watch it be completed" }).click();
  await button(page, "Next solution").click();
  await expect(page.locator(".sentence")).toHaveText(/^Solution 1: e8 .. .. d5 b4/);
  await expect(page.locator(".pane .queen.fixed")).toHaveCount(2);
});

test("a board is pasted, copied and downloaded", async ({ page }) => {
  await page.goto("#view=play");
  await paste(page, "```\n. Q . .\n. . . .\n. . # .\n. . . .\n```");
  await expect(page).toHaveURL(/n=4&queens=b4&blocked=c2$/);

  await menu(page, "Format").selectOption("fen");
  await button(page, "Copy").click();
  await expect(page.locator("#notice")).toContainText("The fen format leaves out blocked squares");
  expect(await clipboardOf(page)).toBe("1Q2/4/4/4\n");
  await press(page, "Control+v");
  await expect(page).toHaveURL(/n=4&queens=b4$/);

  await paste(page, "a1 b3");
  await expect(page).toHaveURL(/n=4&queens=b3,a1$/);

  await menu(page, "Format").selectOption("png");
  expect(await downloaded(page, "Download")).toEqual({ name: "queens-4.png", text: expect.stringMatching(/^.PNG/) });
});

test("each paste starts from the usual settings, and Cancel cancels it", async ({ page }) => {
  await page.goto("#view=play");
  await button(page, "Paste a board…").click();
  await page.getByText("If it is misread").click();
  await page.getByLabel("Listed by").selectOption("column");
  await page.locator("#paste-text").fill("2 4 1 3");
  await button(page, "Open").click();
  await expectQueens(page, "c4, a3, d2, b1");
  await paste(page, "2 4 1 3");
  await expectQueens(page, "b4, d3, a2, c1");

  const release = await holdBack(page, "read");
  await paste(page, "1 3 5 2 4");
  await button(page, "Cancel").click();
  await release();
  await button(page, "Check").click();
  await expect(advice(page)).toContainText("Solved.");
  await expectQueens(page, "b4, d3, a2, c1");
});

test("the clipboard is written in the click itself, as Safari demands", { tag: "@once" }, async ({ page }) => {
  await page.goto("#view=play&n=2&queens=a2");
  await page.evaluate(() => {
    navigator.clipboard.write = async ([item]) => {
      const during = window.event?.type;
      globalThis.written = [during, await (await item.getType("text/plain")).text()];
    };
  });
  await button(page, "Copy").click();
  await expect.poll(() => page.evaluate(() => globalThis.written)).toEqual(["click", "Q .\n. .\n"]);
});

test("with no clipboard, as on a class's network, the text is shown to copy", async ({ page }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await page.goto("#view=play&n=2&queens=a2");
  await button(page, "Copy").click();
  await expect(page.locator("#copy-text")).toHaveValue("Q .\n. .\n");
});

test.describe(() => {
  test.use({ expectsFailedRequests: true });

  test("markup pasted as a board is shown as text, and the board is kept", async ({ page }) => {
    const markup = "<img src=x onerror=alert(1)>";
    await page.goto("#view=play&queens=b4");
    await paste(page, `[2, 4, "${markup}", 3]`);
    await expect(page.locator("#paste-error")).toContainText("<img src=x");
    await page.locator("#paste-text").fill(`<script>alert(1)</script>${markup}`);
    await button(page, "Open").click();
    await expect(page.locator("#paste-error")).toHaveText("No board found.");
    await expect(page.locator("#paste-text")).toHaveValue(/^<script>/);
    await expect(page.locator("main img, main script")).toHaveCount(0);
    await expectQueens(page, "b4");
  });
});

import { button, enter, expect, expectQueens, field, press, tabTo, test } from "./fixtures.js";

const title = (page) => page.locator("#solutions-title");
const thumbnails = (page) => page.locator("#solutions-page").getByRole("button");

test("by mouse: browse, and find the symmetric solution of 8", async ({ page }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Solutions" }).click();
  await expect(title(page)).toHaveText("Solution 1 of 92");
  await button(page, "Next solution").click();
  await expectQueens(page, "a8, f7, h6, c5, g4, d3, b2, e1");
  await button(page, "Next page").click();
  await expect(title(page)).toHaveText("Solution 25 of 92");
  await button(page, "Previous solution").click();
  await expect(title(page)).toHaveText("Solution 24 of 92");

  await page.getByLabel("Distinct").check();
  await expect(thumbnails(page)).toHaveCount(12);
  await thumbnails(page).filter({ hasText: "½ turn" }).click();
  await expect(page.locator("#solutions-symmetry")).toContainText("Half-turn symmetry");
  await expectQueens(page, "c8, e7, b6, h5, a4, g3, d2, f1");
  await expect(button(page, "turn 180° (same)")).toBeVisible();
  await button(page, "flip ↔").click();
  await expectQueens(page, "f8, d7, g6, a5, h4, b3, e2, c1");
  await page.getByRole("link", { name: "Open in Play" }).click();
  await expect(page.locator("#play-status")).toContainText("Solved");
});

test("by keyboard alone, to the last solution of 16", async ({ page }) => {
  await page.goto("#view=solutions");
  await expect(title(page)).toHaveText("Solution 1 of 92");
  await press(page, "ArrowRight", "PageDown", "ArrowLeft");
  await expect(title(page)).toHaveText("Solution 24 of 92");
  await press(page, "End");
  await expectQueens(page, "h8, d7, a6, c5, f4, b3, g2, e1");
  await press(page, "r");
  await expect(page.locator("#solutions-symmetry")).toContainText("turned 90° clockwise");

  await tabTo(page, field(page, "Size"));
  await page.keyboard.type("16\n");
  await tabTo(page, field(page, "Go to number"));
  await page.keyboard.type("14772512\n");
  await expect(title(page)).toHaveText("Solution 14,772,512 of 14,772,512");
  await expectQueens(page, "p16, n15, l14, o13, d12, h11, c10, e9, b8, k7, a6, j5, m4, f3, i2, g1");
});

test("a size with no solution, a number past the last, and a size too large to count", async ({ page }) => {
  await page.goto("#view=solutions&n=3");
  await expect(title(page)).toHaveText("No solution");
  await page.goto("#view=solutions&n=6&number=50");
  await expect(title(page)).toHaveText("Solution 4 of 4");
  await expect(page.locator("#notice")).toContainText("There are only 4 solutions here.");
  await enter(field(page, "Size"), 24);
  await expect(thumbnails(page)).toHaveCount(24);
  await button(page, "Cancel").click();
  await expect(page.locator("#solutions-symmetry")).toContainText("The total is not known: it was cancelled.");
});

test("a board too large to count shows its first solutions", async ({ page }) => {
  for (const n of [40, 64]) {
    await page.goto(`#view=solutions&n=${n}`);
    await expect(page.locator("#solutions-board .queen")).toHaveCount(n);
    await expect(thumbnails(page)).toHaveCount(24);
    await expect(page.locator("#solutions-symmetry")).toContainText("in the order found");
  }
});

test("a count that is shared among workers adds up", async ({ page }) => {
  await page.goto("#view=solutions&n=17&distinct=1");
  await expect(title(page)).toHaveText("Distinct solution 1 of 11,977,939");
});

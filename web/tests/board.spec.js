import {
  button,
  clipboardOf,
  enter,
  expect,
  expectQueens,
  expectStep,
  field,
  menu,
  middleOf,
  press,
  radio,
  square,
  tab,
  tabTo,
  test,
} from "./fixtures.js";

const title = (page) => page.locator("#solutions-title");

test("one board follows from view to view, is set by pointing in each, and is undone in any", async ({ page }) => {
  await page.goto("");
  await radio(page, "Fix queens").check();
  await page.mouse.click(...(await middleOf(page, "b4")));
  await expectQueens(page, "b4");
  await tab(page, "Play").click();
  await radio(page, "Clues").check();
  await square(page, "d5").click();
  await expect(square(page, "b4")).toHaveAccessibleName(/queen, clue/);
  await tab(page, "Solutions").click();
  await expect(title(page)).toHaveText("Solution 1 of 2");
  await radio(page, "Block").check();
  await page.mouse.click(...(await middleOf(page, "a7")));
  await expect(title(page)).toHaveText("Solution 1 of 1");
  await tab(page, "Compare").click();
  await tab(page, "Watch").click();
  await expect(page).toHaveURL(/queens=d5,b4&blocked=a7&clues=a7,d5,b4/);

  await menu(page, "Algorithm").selectOption("swap");
  await expect(page.locator(".caveat")).toContainText("It takes no fixed queens");
  await button(page, "Undo").click();
  await press(page, "Control+z");
  await expect(page).toHaveURL(/queens=b4&clues=b4/);
});

test("a new size and Clear keep the clues that fit", async ({ page }) => {
  await page.goto("#view=play&queens=e8,d5,b4&blocked=a1&clues=e8,d5,b4,a1");
  await square(page, "f3").click();
  await enter(field(page, "Size"), 6);
  await expect(page).toHaveURL(/n=6&queens=d5,b4,f3&blocked=a1&clues=d5,b4,a1$/);
  await button(page, "Clear").click();
  await expectQueens(page, "d5, b4");
  await button(page, "Remove clues").click();
  await expect(page).toHaveURL(/n=6$/);
  for (let change = 0; change < 3; change++) await button(page, "Undo").click();
  await expect(page).toHaveURL(/n=8&queens=e8,d5,b4,f3&blocked=a1&clues=e8,d5,b4,a1$/);
});

test("a search says why it can't start from a clash, and a click takes off a queen from Play", {
  tag: "@once",
}, async ({ page }) => {
  await page.goto("#n=4&queens=b4,d4&tool=fix");
  await expect(page.locator(".caveat")).toContainText("Queens on your board attack each other");
  await expect(page.locator(".ray.attack")).toHaveCount(1);
  await page.mouse.click(...(await middleOf(page, "d4", 4)));
  await expectQueens(page, "b4");
  await expect(page.locator(".caveat")).toBeHidden();
});

test("by keyboard alone: fix a queen for a search", async ({ page }) => {
  await page.goto("#n=4");
  await tabTo(page, radio(page, "Look"));
  await press(page, "ArrowRight");
  await tabTo(page, page.getByRole("application"));
  await press(page, "ArrowRight", "Enter", "ArrowDown", "Enter", "Enter", "s");
  await expect(page.locator(".sentence")).toHaveText("Solution 1: b4 d3 a2 c1.");
  await expect(page.locator(".queen.fixed")).toHaveCount(1);
});

test("Copy link restores what is on screen, in each view", async ({ page, context }) => {
  const copy = await context.newPage();
  const expectCopy = async (address) => {
    await page.bringToFront();
    await button(page, "Copy link").click();
    await button(page, "OK").click();
    const link = await clipboardOf(page);
    expect(link).toMatch(address);
    await expect(page).toHaveURL(link);
    await copy.goto("about:blank");
    await copy.goto(link);
    const [shown, restored] = [page, copy].map((one) => () => one.locator("main").ariaSnapshot());
    // What was done to get there is not on screen: the last move's news, and whether it can be undone.
    const plain = (snapshot) => snapshot.replace(/"Undo".*|paragraph: (Blocked|A queen on a disc).*/g, "");
    await expect.poll(async () => plain(await restored())).toBe(plain(await shown()));
    await page.bringToFront();
  };
  await page.goto("#algorithm=min-conflicts");
  await menu(page, "Beside").selectOption("recursive");
  await enter(field(page, "Size"), 12);
  await enter(field(page, "Seed"), 7);
  await enter(field(page, "Step"), 17);
  await expectStep(page, 17);
  await expect(page.locator("#watch-length")).toHaveText("of 100,000+");
  await page.mouse.click(...(await middleOf(page, "c3", 12)));
  await expectCopy(/#view=watch&algorithm=min-conflicts&beside=recursive&seed=7&calls=1&n=12&square=c3&step=17$/);

  await page.goto("#view=play&n=6&queens=b6&clues=b6&sums=12&differences=-5");
  await square(page, "c1").click({ button: "right" });
  await page.getByLabel("Attacked squares").uncheck();
  await button(page, "Hint").click();
  await expect(button(page, "Place it")).toBeVisible();
  await expectCopy(/#view=play&n=6&queens=b6&blocked=c1&sums=12&differences=-5&clues=b6&attacked=0&ask=hint$/);

  await page.goto("#view=solutions");
  await page.getByLabel("Distinct").check();
  await enter(field(page, "Go to number"), 5);
  await expect(title(page)).toHaveText("Distinct solution 5 of 12");
  await button(page, "turn 90°").click();
  await expectCopy(/#view=solutions&n=8&distinct=1&number=5&turn=rotate-90$/);

  await tab(page, "Compare").click();
  await page.getByRole("checkbox", { name: "wirth" }).uncheck();
  await enter(page.getByLabel("Sizes"), "3, 16");
  await expect(page.locator("#compare-status")).toHaveText("Finished 6 runs.");
  await expectCopy(/algorithms=bitmask,forward-checking,min-conflicts&sizes=3,\+16.*&results=1:0:/);
});

test("an address from before calls were steps still means the same step", { tag: "@once" }, async ({ page }) => {
  await page.goto("#view=watch&algorithm=wirth&n=8&step=25");
  await expect(page.locator(".sentence")).toContainText("Take the queen back from d4");
  await expect(page.locator(".frames li").first()).toHaveText("try(5)");
});

import {
  button,
  clipboardOf,
  expect,
  expectAccessible,
  flick,
  menu,
  middleOf,
  press,
  radio,
  square,
  tab,
  test,
} from "./fixtures.js";

/** Its one solution is b4, d3, a2, c1. */
const PUZZLE = "#view=regions&n=4&regions=AABB,ACCB,CCCB,CDDD";

const status = (page) => page.locator("#regions-status");
const crosses = (page) => page.getByRole("gridcell", { name: /crossed out/ });

async function drag(page, ...names) {
  for (const name of names) {
    await page.mouse.move(...(await middleOf(page, name, 4)));
    if (name === names[0]) await page.mouse.down();
  }
  await page.mouse.up();
}

test("by mouse: crosses, a conflict, undo, and a time that stops", async ({ page }) => {
  await page.goto(PUZZLE);
  await drag(page, "a1", "d1");
  await expect(crosses(page)).toHaveCount(4);
  await drag(page, "b1", "c1");
  await expect(page).toHaveURL(/blocked=a1,d1$/);
  await button(page, "Undo").click();
  await expect(crosses(page)).toHaveCount(4);
  await button(page, "Clear").click();

  for (const name of ["b4", "b4", "c3", "c3"]) await square(page, name).click();
  await expect(page.locator("#regions-trouble")).toHaveText("Two queens touch.");
  await expect(square(page, "c3")).toHaveAccessibleName("c3, row 2, column 3, region C, queen, in conflict");
  await square(page, "c3").click();
  await page.getByLabel("Automatic crosses").check();
  await expect(crosses(page)).toHaveCount(8);
  await button(page, "Copy its link").click();
  await expect(page.locator("#notice")).toContainText("without your moves");
  expect(await clipboardOf(page)).toMatch(new RegExp(`${PUZZLE}$`));

  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  for (const name of ["d3", "d3", "a2", "a2", "c1", "c1"]) await square(page, name).click();
  await expect(status(page)).toHaveText(/^Solved in 0:\d\d$/);
});

test("a new puzzle is solved by its hints, and outlasts a visit to the plain board", async ({ page }) => {
  await page.goto("#view=play&n=5");
  await menu(page, "Rules").selectOption("regions");
  await expect(status(page)).toHaveText(/^0 of \d queens/);
  await menu(page, "Size of a new puzzle").selectOption("6");
  await button(page, "New puzzle").click();
  await expect(status(page)).toHaveText("0 of 6 queens");
  await tab(page, "Watch").click();
  await button(page, "Use the plain board").click();
  const address = await tab(page, "Regions").getAttribute("href");
  expect(address).toMatch(/n=6&regions=/);
  await tab(page, "Regions").click();
  await expect(status(page)).toHaveText("0 of 6 queens");
  while (!(await status(page).textContent()).startsWith("Solved")) {
    await press(page, "h");
    await expect(page.locator("#regions-board .veil")).toHaveAttribute("d", /^M/);
    await page.locator("#regions-advice button").click();
  }
});

test("a puzzle is painted in, typed in or pasted", { tag: "@once" }, async ({ page }) => {
  const verdict = page.locator("#paint-status");
  await page.goto(PUZZLE);
  await button(page, "Paint one in").click();
  await menu(page, "Size of the painting").selectOption("4");
  await drag(page, "a4", "d4");
  await radio(page, "Region B").check();
  await drag(page, "a3", "d3");
  await expect(verdict).toHaveText("2 regions missing");
  await square(page, "a2").focus();
  await page.keyboard.type("ccccd");
  await radio(page, "Region D").check();
  await button(page, "Fill the rest").click();
  await expect(verdict).toHaveText("Several solutions");
  await expectAccessible(page);
  await square(page, "a4").focus();
  await page.keyboard.type("abbbcbbb");
  await expect(verdict).toHaveText("No solution");
  await square(page, "a4").focus();
  await page.keyboard.type("aabbaccbcccbcddd");
  await expect(verdict).toHaveText("One solution");
  await button(page, "Play it").click();
  await expect(page).toHaveURL(new RegExp(`${PUZZLE}$`));

  await page.goto("#view=regions&regions=A");
  await button(page, "Paste one…").click();
  await page.locator("#paste-text").fill("2 4 1 3");
  await button(page, "Open").click();
  await expect(page.locator("#paste-error")).toContainText("with no regions");
  await page.locator("#paste-text").fill("🟥🟥🟦🟦\n🟥🟩🟩🟦\n🟩🟩🟩🟦\n🟩🟨🟨🟨");
  await button(page, "Open").click();
  await expect(page).toHaveURL(new RegExp(`${PUZZLE}$`));
});

test("the time runs only while the puzzle is in view, and outlasts a reload", { tag: "@once" }, async ({ page }) => {
  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await page.clock.install();
  await page.goto(PUZZLE);
  await expect(status(page)).toHaveText("0 of 4 queens");
  await page.clock.fastForward("02:00");
  await page.evaluate(hide, true);
  await page.clock.fastForward("10:00");
  await page.evaluate(hide, false);
  await tab(page, "Play").click();
  await expect(page.locator("#play-status")).toBeVisible();
  await page.clock.fastForward("10:00");
  await page.reload();
  await tab(page, "Regions").click();
  await expect(page.getByRole("timer")).toHaveText(/^2:\d\d$/);
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("by finger and by keyboard, on a phone", { tag: "@once" }, async ({ page, browserName }) => {
    test.skip(browserName !== "chromium", "only Chromium can be given a finger that moves");
    await page.goto(PUZZLE);
    await flick(page, ["a4", "a3", "a1"], 4);
    await expect(crosses(page)).toHaveCount(4);
    await square(page, "a2").tap();
    await expect(page).toHaveURL(/queens=a2&blocked=a4,a3,a1$/);
    await press(page, "ArrowRight", "q");
    await expect(page.locator("#regions-trouble")).toHaveText("Row 3 has more than one queen.");
    await press(page, "x", "ArrowUp", "Enter", "Control+z");
    await expect(page).toHaveURL(/queens=a2&blocked=a4,a3,b2,a1$/);
  });
});

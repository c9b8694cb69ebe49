import { button, enter, expect, expectAccessible, expectStep, field, menu, press, square, test } from "./fixtures.js";
import { startServer } from "./programs.js";

/** Each view with something on it, and what shows that it is ready. */
const SCENES = {
  "#step=40&beside=genetic": (page) => expectStep(page, 40),
  "#algorithm=dancing-links&beside=annealing&step=30": (page) => expectStep(page, 30),
  "#view=play&queens=e8,c7,f5&clues=e8,c7,f5&remaining=1": async (page) => {
    await button(page, "Hint").click();
    await expect(page.locator("#play-advice ol")).toBeVisible();
  },
  "#view=solutions&distinct=1&number=10": (page) => expect(page.locator("#solutions-title")).toContainText("of 12"),
  "#view=compare&sizes=4-6": async (page) => {
    await button(page, "Run").click();
    await expect(page.locator("#compare-status")).toContainText("Finished");
  },
};

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  test(`no axe violation, and no sideways scroll: ${colorScheme}, ${width} wide`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const [address, prepare] of Object.entries(SCENES)) {
      await page.goto(address);
      await prepare(page);
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(width);
    }
  });
}

test("no axe violation in a dialog", async ({ page }) => {
  await page.goto("#algorithm=annealing");
  await expectStep(page, 1);
  await press(page, "?");
  await expect(page.getByRole("dialog")).toContainText("Play or pause");
  await expectAccessible(page);
  await press(page, "Escape");
  await button(page, "Options…").click();
  await expectAccessible(page);
  await press(page, "Escape");
  await page.goto("#view=play");
  await button(page, "Paste a board…").click();
  await page.getByText("If it is misread").click();
  await expectAccessible(page);
});

test("a copied address restores the state of each view", async ({ page, context }) => {
  const expectCopy = async (address, view) => {
    await expect(page).toHaveURL(address);
    const copy = await context.newPage();
    await copy.goto(page.url());
    await expect.poll(() => copy.locator(view).ariaSnapshot()).toBe(await page.locator(view).ariaSnapshot());
    await copy.close();
    await page.bringToFront();
  };
  await page.goto("");
  await menu(page, "Algorithm").selectOption("min-conflicts");
  await menu(page, "Beside").selectOption("stack");
  await enter(field(page, "Size"), 12);
  await enter(field(page, "Seed"), 7);
  await enter(field(page, "Step"), 17);
  await expectStep(page, 17);
  await expectCopy("#view=watch&algorithm=min-conflicts&beside=stack&n=12&seed=7&step=17", "#watch-panes");

  await page.goto("#view=play&n=6&queens=a1&clues=a1&sums=4&differences=-3");
  await square(page, "c5").click({ button: "right" });
  await page.getByLabel("Attacked squares").uncheck();
  await expectCopy("#view=play&n=6&queens=a1&blocked=c5&sums=4&differences=-3&clues=a1&attacked=0", "#play-board");

  await page.getByRole("link", { name: "Solutions" }).click();
  await page.getByLabel("Distinct").check();
  await enter(field(page, "Go to number"), 5);
  await expect(page.locator("#solutions-title")).toHaveText("Distinct solution 5 of 12");
  await button(page, "turn 90°").click();
  await expectCopy("#view=solutions&n=8&distinct=1&number=5&turn=rotate-90", "#view-solutions");

  await page.getByRole("link", { name: "Compare" }).click();
  await page.getByRole("checkbox", { name: "wirth" }).uncheck();
  await page.getByLabel("Sizes").fill("8, 16");
  await expectCopy(/algorithms=bitmask,forward-checking,min-conflicts&sizes=8,\+16/, "#view-compare");

  await page.getByRole("link", { name: "Watch" }).click();
  await expectStep(page, 17);
});

test("an address with a fault names it, as text, and the page still works", async ({ page }) => {
  await page.goto("#view=play&queens=b4");
  await expect(page.locator("#play-status")).toHaveText("1 of 8 queens");
  for (const [address, cause] of Object.entries({
    "#view=play&n=65": "n must be a whole number from 1 to 64",
    "#view=play&queens=z9": "“z9” is not a square of the 8 × 8 board",
    "#view=<b>x</b>": "view can’t be “<b>x</b>”",
    "#algorithm=swap&queens=a1": "swap takes only an empty board",
    "#view=play&clues=b4": "the clue b4 is not among the queens",
    "#step=-1": "step must be",
    "#view=compare&algorithms=worth": "an algorithm can’t be “worth”",
  })) {
    await page.goto(address);
    await expect(page.locator("#notice")).toContainText(cause);
  }
  await page.getByRole("link", { name: "Play" }).click();
  await expect(square(page, "b4")).toHaveAccessibleName(/queen/);
});

test("the theme can be switched, and queens glide unless motion is reduced", async ({ page }) => {
  await page.goto("#step=2");
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(21, 23, 28)");
  await expectStep(page, 2);
  await press(page, "ArrowRight");
  await expect(page.locator(".pane .queen")).toHaveCSS("transition-duration", "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(page.locator(".pane .queen")).toHaveCSS("transition-duration", "0.14s");
});

test.describe(() => {
  test.use({ expectsFailedRequests: true });

  test("if the server stops, the page says so, keeps the board, and carries on when it is back", async ({ page }) => {
    let server = await startServer({ board: ["8", "--place", "b4"] });
    try {
      await page.goto(server.address);
      await square(page, "d5").click();
      await server.stop();
      await expect(page.getByText("The server has stopped.")).toBeVisible();
      await square(page, "e8").click();
      await button(page, "Check").click();
      await expect(page).toHaveURL(/queens=e8,d5,b4$/);
      await expect(page.locator("#play-status")).toHaveText("3 of 8 queens");

      server = await startServer({ port: new URL(server.address).port });
      await expect(page.getByText("The server has stopped.")).toBeHidden();
      await button(page, "Check").click();
      await expect(page.locator("#play-advice")).toContainText("It can be completed in 2 ways.");
    } finally {
      await server.stop();
    }
  });
});

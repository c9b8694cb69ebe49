import { button, enter, expect, expectStep, press, square, tab, test } from "./fixtures.js";
import { startServer } from "./programs.js";

test("an address with a fault names it, as text, and the page still works", async ({ page }) => {
  await page.goto("#view=play&queens=b4");
  await expect(page.locator("#play-status")).toHaveText("1 of 8 queens");
  for (const [address, cause] of Object.entries({
    "#view=play&n=65": "n must be a whole number from 1 to 64",
    "#view=play&queens=z9": "“z9” is not a square of the 8 × 8 board",
    "#view=<b>x</b>": "view can’t be “<b>x</b>”",
    "#algorithm=swap&start=a1": "the start must have one queen in each column",
    "#view=compare&results=<b>": "“<b>” is not a result of this race",
    "#view=play&clues=b4": "the clue b4 is not among the queens",
    "#step=-1": "step must be",
    "#view=compare&algorithms=worth": "an algorithm can’t be “worth”",
  })) {
    await page.goto(address);
    await expect(page.locator("#notice")).toContainText(cause);
  }
  await tab(page, "Play").click();
  await expect(square(page, "b4")).toHaveAccessibleName(/queen/);
});

test("the theme can be switched, and queens glide unless motion is reduced", { tag: "@once" }, async ({ page }) => {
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

  test("if the server stops, the page says so, keeps the board, and carries on when it is back", {
    tag: "@server",
  }, async ({ page }) => {
    let server = await startServer({ board: ["8", "--place", "b4"] });
    try {
      await page.goto(server.address);
      await square(page, "d5").click();
      await server.stop();
      await expect(page.locator("#lost")).toBeVisible();
      await square(page, "e8").click();
      await button(page, "Check").click();
      await expect(page).toHaveURL(/queens=e8,d5,b4&square=e8$/);
      await expect(page.locator("#play-status")).toHaveText("3 of 8 queens");
      await page.getByLabel("Solutions left on each square").check();
      await expect(page.locator("#play-remaining-note")).toHaveText("They were not counted: the server has stopped.");
      await tab(page, "Solutions").click();
      await expect(page.locator("#solutions-symmetry")).toHaveText("It was not found: the server has stopped.");
      await tab(page, "Compare").click();
      await enter(page.getByLabel("Sizes"), "8");
      await expect(page.locator("#compare-status")).toHaveText("Stopped after 0 of 4 runs: the server has stopped.");
      await tab(page, "Play").click();

      server = await startServer({ port: new URL(server.address).port });
      await expect(page.locator("#lost")).toBeHidden();
      await button(page, "Check").click();
      await expect(page.locator("#play-advice")).toContainText("It can be completed in 2 ways.");
    } finally {
      await server.stop();
    }
  });
});

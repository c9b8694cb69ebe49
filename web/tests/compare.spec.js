import { button, downloaded, enter, expect, menu, press, tab, tabTo, test } from "./fixtures.js";

const status = (page) => page.locator("#compare-status");
const row = (page, size) =>
  page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: size, exact: true }) });

test("by mouse: race, change the measure, and save", async ({ page }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Compare" }).click();
  await page.getByRole("checkbox", { name: "forward-checking" }).uncheck();
  await page.getByLabel("Sizes").fill("3, 6-8");
  await menu(page, "Goal").selectOption("all");
  await expect(page.getByRole("checkbox", { name: "min-conflicts" })).toBeDisabled();
  await menu(page, "Time for each run").selectOption("10");
  await button(page, "Run").click();
  await expect(status(page)).toHaveText("Finished 8 runs.");
  await expect(page.locator(".series > text")).toHaveCount(2);
  await expect(row(page, "3").getByRole("cell").first()).toContainText("no solution");

  await menu(page, "Show").selectOption("tests");
  await expect(row(page, "8").getByRole("cell")).toHaveText(["15,720", "not counted"]);
  expect((await downloaded(page, "Save table")).text).toContain("\nwirth,8,8,,solved,92,15720,2056,2056,,,,");
  expect((await downloaded(page, "Save plot")).text).toMatch(/^<svg xmlns=.*Safety tests.*fill="rgb.*>wirth</);
});

test("by keyboard alone: results fill in, and the race can be stopped", async ({ page }) => {
  await page.goto("#view=compare&algorithms=wirth&limit=10");
  await tabTo(page, page.getByRole("checkbox", { name: "naive-blind" }));
  await press(page, "Space");
  await tabTo(page, page.getByLabel("Sizes"));
  await page.keyboard.type("4, 30\n");
  await expect(row(page, "4").getByRole("cell")).toHaveText([/s$/, /s$/]);
  await expect(page.locator("#compare-plot svg")).toBeVisible();
  await tabTo(page, button(page, "Stop"));
  await press(page, "Enter");
  await expect(status(page)).toHaveText("Stopped after 2 of 4 runs.");
});

test("a run that passes its limit says so, and bad sizes are explained", async ({ page }) => {
  await page.goto("#view=compare&algorithms=naive-blind&limit=0.01");
  for (const [sizes, cause] of Object.entries({
    "4-x": "and not “x”",
    "": "Give some sizes",
    "1-999": "up to 64",
    "-4": "“-4”",
    "8, 10,500": "“10,500” may be one size or two",
    "10 000": "no comma or space",
  })) {
    await enter(page.getByLabel("Sizes"), sizes);
    await expect(page.locator("#notice")).toContainText(cause);
  }
  await enter(page.getByLabel("Sizes"), "20");
  await expect(row(page, "20").getByRole("cell")).toHaveText("did not finish");
  await expect(page.locator(".timeouts")).toHaveAttribute("d", /^M/);
});

test("a comma is for thousands only where it can't be between sizes", { tag: "@once" }, async ({ page }) => {
  await page.goto("#view=compare&algorithms=explicit&sizes=50,100");
  await button(page, "Run").click();
  await expect(page.getByRole("rowheader")).toHaveText(["50", "100"]);
  await enter(page.getByLabel("Sizes"), "8,64,128 10,000 200,300");
  await expect(page.getByRole("rowheader")).toHaveText(["8", "64", "128", "200", "300", "10,000"]);
});

test("a race goes on in another tab, and its results are shown only with its settings", async ({ page }) => {
  await page.goto("#view=compare&algorithms=wirth,stack&sizes=4,40&limit=0.5");
  await button(page, "Run").click();
  await tab(page, "Play").click();
  await expect(status(page)).toHaveText("Finished 4 runs.");
  await expect(page).toHaveURL(/view=play/);
  await tab(page, "Compare").click();
  await expect(row(page, "40").getByRole("cell")).toHaveText(["did not finish", "did not finish"]);
  const [one, other] = await page.locator(".timeouts").evaluateAll((all) => all.map((path) => path.getBBox().y));
  expect(Math.abs(one - other)).toBeGreaterThan(8);

  await menu(page, "Goal").selectOption("all");
  await expect(page.getByRole("table")).toBeHidden();
  await expect(status(page)).toBeEmpty();
  await menu(page, "Goal").selectOption("first");
  await expect(page.getByRole("rowheader")).toHaveText(["4", "40"]);

  const light = (await downloaded(page, "Save plot")).text;
  await button(page, "Switch between light and dark").click();
  expect((await downloaded(page, "Save plot")).text).toBe(light);
  expect(light).toContain('<rect width="100%" height="100%" fill="#fff"/>');
});

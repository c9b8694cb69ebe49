import {
  button,
  enter,
  expect,
  expectQueens,
  expectStep,
  field,
  menu,
  middleOf,
  numbersOn,
  press,
  radio,
  test,
} from "./fixtures.js";

const sentence = (page) => page.locator(".sentence").first();
const litLine = (page) => page.locator(".code [aria-current]");

/** Steps on until the sentence matches, and gives the match. */
async function stepTo(page, pattern) {
  for (let step = Number(await page.locator(".pane").getAttribute("data-step")); ; step++) {
    const match = pattern.exec(await sentence(page).textContent());
    if (match) return match;
    await press(page, "ArrowRight");
    await expectStep(page, step + 1);
  }
}

test("the textbook's board has the textbook's numbers, and the start can be changed by pointing", async ({ page }) => {
  await page.goto("#algorithm=textbook-hill-climbing&n=6");
  await menu(page, "From").selectOption("textbook");
  await expectQueens(page, "(?=.*a4)(?=.*d5)(?=.*h3).*");
  await expectStep(page, 1);
  const numbers = await numbersOn(page);
  expect([1, 2, 3, 4, 5, 6, 7, 8].map((column) => numbers[`1,${column}`]).join(" ")).toBe("18 12 14 13 13 12 14 14");
  expect(Object.keys(numbers)).toHaveLength(56);
  expect(Object.values(await numbersOn(page, ".least"))).toEqual(Array(8).fill("12"));
  await stepTo(page, /^The board has 17 attacking pairs/);

  await radio(page, "Set the start").check();
  await page.mouse.click(...(await middleOf(page, "b8")));
  await expectStep(page, 1);
  await stepTo(page, /^The board has 12 attacking pairs/);
  await button(page, "Undo").click();
  await expect(menu(page, "From")).toHaveValue("textbook");
});

test("the conflict numbers are those that the algorithm sees", { tag: "@once" }, async ({ page }) => {
  await page.goto("#algorithm=repair&n=8&step=14");
  await expect(sentence(page)).toContainText("Down its column");
  const [, row, column, attacks] = /row (\d), column (\d).* attacked by (.*) queens/.exec(
    await sentence(page).textContent(),
  );
  const expected = attacks.split(", ").map((count, index) => [`${index + 1},${column}`, count]);
  expect(await numbersOn(page)).toEqual(Object.fromEntries(expected.toSpliced(row - 1, 1)));
});

test("annealing shows why it takes a worse move", async ({ page }) => {
  await page.goto("#algorithm=annealing&options=temperature:4&step=10");
  await expectStep(page, 10);
  const [, ...figures] = await stepTo(
    page,
    /adds (\d) .* temperature (\S+) .* = (\S+)\. The draw is (\S+), which is under/,
  );
  await expect(litLine(page)).toContainText("draw a number");
  await press(page, "ArrowRight");
  await expect(sentence(page)).toContainText("that is worse, but the draw was under the chance");
  await expect(litLine(page)).toContainText("if it is under e^(-d/T): make the move");
  await expect(page.locator(".chance dd")).toHaveText([figures[1], figures[0], figures[2], figures[3]]);
});

test("the genetic algorithm shows the parents, the cut, the mutation and the fittest", async ({ page }) => {
  await page.goto("#algorithm=genetic&options=population:6&step=17");
  await expectStep(page, 17);
  const outlined = (kind) => page.locator(`.elders .${kind}`);
  const [, child, first, second] = await stepTo(page, /parents of child (\d) are boards (\d) .* and (?!\2)(\d) /);
  await expect(outlined("parent-1")).toHaveAttribute("title", `Number ${first}`);
  await expect(outlined("parent-2")).toHaveAttribute("title", `Number ${second}`);
  const [, cut] = await stepTo(page, /^Cut after column (\d)/);
  await expect(page.locator(".family > div")).toHaveText([`board ${first}`, `board ${second}`, `child ${child}`]);
  await expect(page.locator(".queen.parent-1")).toHaveCount(Number(cut));
  await expect(page.locator(".queen.parent-2")).toHaveCount(8 - cut);
  const [, to] = await stepTo(page, /^Mutate .* to (..) /);
  await expectQueens(page, `.*${to}.*`);
  await expect(page.locator(".queen.mutant")).toHaveCount(1);
  const [, best] = await stepTo(page, /will now become child (\d)/);
  await expect(outlined("current")).toHaveAttribute("title", `Number ${best}`);
});

test("the domains on the board are those in the panel", { tag: "@once" }, async ({ page }) => {
  await page.goto("#algorithm=arc-consistency&calls=0");
  for (const step of [3, 10, 40, 90]) {
    await enter(field(page, "Step"), step);
    await expectStep(page, step);
    const sizes = (await page.locator(".arrays").getAttribute("aria-label")).match(/\d+/g);
    const marked = await page
      .locator(".rings, .mark.option")
      .evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
    expect(marked.join("").split("M").length - 1).toBe(sizes.reduce((sum, size) => sum + Number(size), 0));
  }
});

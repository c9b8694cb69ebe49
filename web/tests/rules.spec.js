import { attackersOf, neighbours } from "../src/rules.js";
import { allSquares, same } from "../src/squares.js";
import { button, enter, expect, field, menu, square, tab, test } from "./fixtures.js";

test("the rules follow the board through each view, its address, a paste and Undo", { tag: "@once" }, async ({
  page,
}) => {
  const [status, advice] = [page.locator("#play-status"), page.locator("#play-advice")];
  await page.goto("#view=play&n=7&queens=b7,a1");
  await menu(page, "Rules").selectOption("torus");
  await expect(status).toHaveText("2 of 7 queens, 2 in conflict");
  await expect(page.locator("#play-board .ray.attack")).toHaveCount(2);
  await button(page, "Check").click();
  await expect(advice).toContainText("a diagonal that wraps round");
  await button(page, "Clear").click();
  await tab(page, "Solutions").click();
  await expect(page.locator("#solutions-title")).toHaveText("Solution 1 of 28");
  await enter(field(page, "Size"), 5);
  await expect(page.locator("#solutions-title")).toHaveText("Solution 1 of 10");

  await tab(page, "Watch").click();
  await expect(page.locator("#plain-only")).toContainText("can’t be watched with the torus");
  await button(page, "Use the plain board").click();
  await expect(page.locator(".sentence")).not.toBeEmpty();
  await button(page, "Undo").click();
  await tab(page, "Play").click();
  await expect(page).toHaveURL(/#view=play&n=5&rules=torus$/);

  await menu(page, "Rules").selectOption("superqueens");
  await button(page, "Paste a board…").click();
  await page.locator("#paste-text").fill("Q . . .\n. . . .\n. . . .\n. . . .");
  await button(page, "Open").click();
  await expect(advice).toContainText("they stay those of superqueens");
  await expect(square(page, "c3")).toHaveAccessibleName(/attacked/);
});

test("the page draws just the attacks that the engine finds", { tag: "@once" }, async ({ request }) => {
  const regions = ["AABBB", "ACCBA", "DCCBE", "DDDBE", "DEEEE"];
  for (const rules of [{ torus: true }, { superqueens: true }, { torus: true, superqueens: true }, { regions }]) {
    const [board, queen] = [{ n: rules.regions ? 5 : 6, ...rules }, [2, 1]];
    const reply = await request.post("api/v1/remaining", { data: { board: { ...board, queens: [queen] } } });
    const free = (await reply.json()).squares.map(({ square }) => square);
    const others = allSquares(board.n).filter((other) => !same(other, queen));
    expect(others.filter((other) => attackersOf(other, [queen], board).length === 0)).toEqual(free);
    expect(others.filter((other) => neighbours([other, queen], board).length === 0)).toEqual(free);
  }
});

import { button, expect, expectAccessible, expectStep, middleOf, press, test } from "./fixtures.js";

const SCREENS = {
  desktop: [1920, 1080, "dark"],
  "small laptop": [1366, 768, "light"],
  "upright phone": [390, 664, "dark"],
  "turned phone": [740, 340, "light"],
};

/** Each view with something on it; what must then be wholly on screen; and what a wide screen adds. */
const SCENES = {
  "#algorithm=arc-consistency&beside=dancing-links&calls=1&step=30": {
    prepare: (page) => expectStep(page, 30),
    always: ".pane .board, #watch-play, #watch-forward, #watch-timeline",
    ifWide: ".code, .frames, .sentence, .story > h2",
  },
  "#algorithm=genetic&beside=annealing&step=71": {
    prepare: (page) => expectStep(page, 71),
    always: ".pane .board, #watch-play",
    ifWide: ".code, .family, .chance",
  },
  "#step=1": {
    prepare: (page) => expectStep(page, 1),
    always: "#intro, .board, .story > h2, #watch-play",
    ifWide: ".chart",
  },
  "#view=play&queens=d5,b4&clues=d5,b4&remaining=1&ask=hint": {
    prepare: (page) => expect(page.locator("#play-advice ol")).toBeVisible(),
    always: "#play-board, #play-check, #play-hint, #undo, #play-advice > p:first-child, #play-advice button",
  },
  "#view=regions&regions=AABB,ACCB,CCCB,CDDD&ask=hint": {
    prepare: (page) => expect(page.locator("#regions-advice button")).toBeVisible(),
    always: "nav > a, #regions-board, #regions-time, #regions-hint, #regions-undo, #regions-advice button",
  },
  "#view=solutions&distinct=1&number=10": {
    prepare: (page) => expect(page.locator("#solutions-title")).toContainText("of 12"),
    always: "#solutions-board, #solutions-title, #solutions-next, #size",
  },
  "#view=compare&algorithms=wirth,stack&sizes=8,30&results=0:1:0.001,0:1:0.002,3::0.5,3::0.5": {
    prepare: (page) => expect(page.locator("#compare-status")).toContainText("Finished"),
    ifWide: "#compare-run, #compare-plot",
  },
};

/** Those that something clips, or that are off the screen. */
function cutOff(elements) {
  const cut = new Promise((resolve) => {
    const observer = new IntersectionObserver((all) => resolve(all.filter((one) => one.intersectionRatio < 0.99)));
    for (const element of elements) observer.observe(element);
  });
  return elements.length === 0
    ? ["nothing"]
    : cut.then((all) => all.map(({ target }) => target.outerHTML.slice(0, 60)));
}

for (const [name, [width, height, theme]] of Object.entries(SCREENS)) {
  test.describe(() => {
    test.use({ viewport: { width, height } });

    test(`every view fits: ${name}`, async ({ page }) => {
      for (const [address, { prepare, always, ifWide }] of Object.entries(SCENES)) {
        await page.goto(address);
        await prepare(page);
        const selectors = [always, width > 1000 && ifWide].filter(Boolean).flatMap((list) => list.split(", "));
        for (const selector of selectors) {
          expect(await page.locator(`${selector}:visible`).evaluateAll(cutOff), `${address} ${selector}`).toEqual([]);
        }
        const room = await page.evaluate(() => [
          document.documentElement.scrollWidth,
          document.documentElement.scrollHeight,
        ]);
        expect(room, address).toEqual([width, height]);
      }
    });

    test(`no axe violation: ${name}, ${theme}`, { tag: name === "upright phone" ? "@server" : "@once" }, async ({
      page,
    }) => {
      for (const [address, { prepare }] of Object.entries(SCENES).filter((_, index) => index !== 2)) {
        await page.goto(address);
        await prepare(page);
        await page.evaluate((theme) => document.documentElement.setAttribute("data-theme", theme), theme);
        await expectAccessible(page);
      }
    });
  });
}

test.describe(() => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true });

  test("tapping a queen shows its attackers, in Watch and in Play", async ({ page, browserName }) => {
    for (const [address, answer] of Object.entries({
      "#algorithm=beam&start=a4,b3,c2,d5,e4,f3,g2,h3&step=1": ".legend",
      "#view=play&queens=a4,b3,c2,d5,e4,f3,g2,h3": "#play-move",
    })) {
      await page.goto(address);
      await expect(page.locator(".board:visible .queen")).toHaveCount(8);
      const place = await middleOf(page, "d5");
      // Playwright has no finger for Firefox, so there the mouse clicks and leaves.
      await (browserName === "firefox" ? page.mouse.click(...place) : page.touchscreen.tap(...place));
      await page.mouse.move(0, 0);
      await expect(page.locator(answer)).toContainText(
        "The queen on d5 (row 4, column 4) is attacked by b3, e4, f3, g2.",
      );
      await expect(page.locator(answer)).toBeInViewport({ ratio: 1 });
      await expect(page.locator(".board:visible .mark.clash")).toHaveCount(4);
    }
  });
});

test("no axe violation in a dialog", { tag: "@once" }, async ({ page }) => {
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

test("the style sheet has no light-dark(), and has Safari's prefix", { tag: "@once" }, async ({ request }) => {
  const rules = (await (await request.get("page.css")).text()).replace(/\/\*.*?\*\//gs, "");
  expect(rules).not.toContain("light-dark(");
  expect(rules.match(/-webkit-user-select/g)).toHaveLength(rules.match(/ user-select/g).length);
});

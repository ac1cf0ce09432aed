import AxeBuilder from "@axe-core/playwright";
import { expect, file, test } from "./support/app.js";
import { colourOf, decode, numberedSheet, numberedTst, pixel, png } from "./support/pictures.js";

for (const [colorScheme, width] of [["light", 1440], ["dark", 1440], ["dark", 390]]) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 844 } });

    test("no screen has a serious fault or overflows the window", async ({ app, page }) => {
      test.slow();
      const check = async (screen) => {
        await app.idle();
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), screen).toEqual([]);
        expect.soft(await page.evaluate(() => document.querySelector(".window").scrollWidth), screen).toBeLessThanOrEqual(width);
      };
      const visit = async (screen, open) => {
        await open();
        await check(screen);
        await page.keyboard.press("Escape");
      };
      const pane = async (name) => {
        if (width < 800 && (await app.button(name).getAttribute("aria-pressed")) === "false") await app.button(name).click();
      };
      await check("welcome");
      await visit("menu", () => app.button("Menu").click());
      for (const item of ["About Retile", "Keyboard shortcuts", "New project…"]) await visit(item, () => app.menu(item));
      await app.openSample();
      await pane("Project");
      await app.show("Meadow");
      await pane("Inspector");
      await check("tiles");
      for (const name of ["Export…", "Add images…", "Animate", "Edit pixels"]) await visit(name, () => app.button(name).click());
      for (const item of ["Compose a sheet…", "Recent projects…"]) await visit(item, () => app.menu(item));
      await pane("Project");
      await app.show("Mill Valley");
      for (const name of ["Journey", "New map"]) await visit(name, () => app.button(name).click());
      await visit("New code group", () => app.menu("New code group…", "Add to the project"));
      await visit("commands", () => app.menu("Find a command…"));
      await pane("Inspector");
      for (const name of ["Map", "Overlays", "Structures"]) await app.inspector.getByText(name, { exact: true }).click();
      for (const name of ["Brush", "Play", "Resize…"]) await visit(name, () => app.button(name).click());
      await visit("conversion", async () => {
        await app.button("Export…").click();
        await app.fill({ Format: "Game Map Editor (.tls, .map)" });
        await app.dialog.getByText("What this format cannot carry").waitFor();
      });
      await app.open(file("bad.txt", "x"), file("short.tst", numberedTst(3).subarray(0, 4000)), file("sheet.png", numberedSheet(2, 2, 32)));
      await check("messages");
      await app.open(file("World_A2.png", png(512, 384, (x, y) => [x, y, 0, 255])));
      await app.inspector.getByText("Mode, note and sheets").click();
      await check("RPG Maker");
    });
  });
}

test.describe("by touch", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tap selects a tile and a pinch zooms", async ({ app, page }) => {
    await app.open(file("a.tst", numberedTst(4)));
    await page.touchscreen.tap(...(await app.onStage(2.5 * 33, 16)));
    await app.button("Inspector").tap();
    await expect(app.inspector).toContainText("Tile 3");
    const width = async () => (await app.onStage(100, 0))[0] - (await app.onStage(0, 0))[0];
    const [before, session] = [await width(), await page.context().newCDPSession(page)];
    const fingers = (reach) => [{ x: 195 - reach, y: 250, id: 1 }, { x: 195 + reach, y: 250, id: 2 }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect(await width()).toBeCloseTo(2 * before);
  });

  test("a finger that rests on the palette drags out a stamp", async ({ app, page }) => {
    await app.open(file("ground.png", numberedSheet(4, 20, 32)));
    await app.button("Project").tap();
    await app.button("New map").tap();
    await app.submit({ Name: "Field", Columns: 3, Rows: 3 }, "Create");
    await app.button("Inspector").tap();
    const [palette, session] = [page.getByLabel("Tiles to pick from"), await page.context().newCDPSession(page)];
    const slide = async (rest, from, to) => {
      await palette.scrollIntoViewIfNeeded();
      await app.idle();
      const [box, start] = [await palette.boundingBox(), Date.now() / 1000];
      const touch = (type, after, y) => session.send("Input.dispatchTouchEvent", { type, timestamp: start + after, touchPoints: y ? [{ x: box.x + 28, y: box.y + y }] : [] });
      await touch("touchStart", 0, from);
      for (const share of [0.5, 0.75, 1]) await touch("touchMove", rest + share / 10, from + (to - from) * share);
      await touch("touchEnd", rest + 0.5);
    };
    await slide(0.4, 28, 140);
    await page.touchscreen.tap(...(await app.onStage(16, 48)));
    const picture = decode(await app.download());
    expect([0, 1, 2].map((row) => pixel(picture, 16, 16 + 32 * row))).toEqual([1, 5, 9].map(colourOf));

    await slide(0, 140, 28);
    await expect.poll(() => page.locator(".picker").evaluate((frame) => frame.scrollTop)).toBeGreaterThan(0);
  });
});

// The page on a phone, upright and on its side.

import { expect, file, test } from "./support/app.js";
import { colourOf, decode, numberedSheet, pixel } from "./support/pictures.js";

/** The controls on show that are under 44 px in either direction. */
const smallTargets = (page) =>
  page.locator("#app").locator("button, select, summary, .check, input:not([type=checkbox])").evaluateAll((all) =>
    all
      .filter((node) => node.checkVisibility({ contentVisibilityAuto: true }) && Math.min(node.offsetWidth, node.offsetHeight) < 44)
      .map((node) => `${node.ariaLabel ?? node.textContent} ${node.offsetWidth}×${node.offsetHeight}`),
  );

for (const [width, height] of [[320, 568], [390, 844], [844, 390]]) {
  test.describe(`${width}×${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true });

    test("a sheet opens readable, its numbers leave the art free, and Export's preview is in view", async ({ app, page }) => {
      await app.open(file("wide.png", numberedSheet(24, 10, 32)));
      await expect(app.button("Download PNG")).toBeInViewport({ ratio: 1 });
      const side = async () => (await app.onStage(32, 0))[0] - (await app.onStage(0, 0))[0];
      expect(await side()).toBeGreaterThanOrEqual(28);

      await app.button("Show numbers").tap();
      // With numbers, 12 px lie before each tile. This is the second tile of the second row.
      const [x, y] = await app.onStage(56, 56);
      const shot = decode(await page.screenshot({ clip: { x: x + 1, y: y - 11, width: 26, height: 38 } }));
      const colours = (top, rows) => new Set(Array.from({ length: 26 * rows }, (_, at) => String(pixel(shot, at % 26, top + Math.floor(at / 26)))));
      expect([...colours(14, 22)]).toEqual([String(colourOf(26))]);
      const reds = [...colours(2, 7)].map((colour) => parseInt(colour));
      expect([Math.min(...reds) < 64, Math.max(...reds) > 240], "a white number on a dark tab").toEqual([true, true]);
      await app.button("Fit to view").tap();
      expect(await side()).toBeLessThan(28);

      await app.button("Export…").tap();
      const preview = app.dialog.getByLabel("Preview");
      await expect(preview).toBeInViewport({ ratio: 0.99 });
      await app.button("Compose a sheet…").scrollIntoViewIfNeeded();
      await expect(preview).toBeInViewport({ ratio: 0.99 });
      expect(await smallTargets(page)).toEqual([]);
    });

    test("every target has 44 px, and the map keeps its room beside a pane", async ({ app, page }) => {
      await app.openSample();
      for (const name of ["Brush", "Project", "Inspector"]) {
        await app.button(name).tap();
        await app.idle();
        expect(await smallTargets(page), name).toEqual([]);
        expect((await app.field("Map canvas").boundingBox()).height, name).toBeGreaterThan(120);
      }
      await app.menu("Find a command…");
      await page.keyboard.type("meadow");
      await app.dialog.getByRole("option").first().tap();
      await app.expectTab("Meadow");
      await app.idle();
      expect(await smallTargets(page)).toEqual([]);
    });
  });
}

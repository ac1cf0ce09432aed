// What undo takes back, and what it leaves in view.

import { expect, file, test } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { expectSame, numberedSheet, numberedTst } from "./support/pictures.js";

test("undoing a move lets go of the selection", async ({ app, page }) => {
  await newMap(app);
  await app.pick(4, [0, 0], [3, 0]);
  await app.stroke(TILE, [[1, 1]]);
  const painted = await app.download();
  await page.keyboard.press("r");
  await app.stroke(TILE, [[1, 1], [2, 1]]);
  for (const key of ["ArrowRight", "Control+z", "ArrowDown"]) await page.keyboard.press(key);
  expectSame(await app.download(), painted);
});

test("undo under a dialog takes back only the dialog's own steps", async ({ app, page }) => {
  await app.open(file("a.png", numberedSheet(3, 1, 16)));
  await app.button("Animate").click();
  await app.pick(3, [1, 0]);
  await expect(app.dialog).toContainText("2 frames");
  await app.button("Done").focus();
  for (let press = 0; press < 3; press++) await page.keyboard.press("Control+z");
  await expect(app.dialog).toContainText("1 frame,");
  await page.keyboard.press("Control+y");
  await expect(app.dialog).toContainText("2 frames");
});

test("a tab keeps its page or layer, and an undo out of sight is named", async ({ app, page }) => {
  await newMap(app);
  await app.button("Add layer").click();
  await app.open(file("many.tst", numberedTst(400)));
  await app.button("Next page").click();
  await app.show("Field");
  await expect(app.button("Layer 2")).toHaveAttribute("aria-current", "true");
  await app.button("Add layer").click();
  await app.show("many");
  await expect(page.getByText("Page 2 of 3")).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("status")).toHaveText("Undone: Add layer");
});

const activeLayer = (app) => app.inspector.locator(".layers [aria-current]");

test("undo returns to the layer worked on, and a new preset takes a free name", async ({ app, page }) => {
  await newMap(app);
  await app.button("Add layer").click();
  await app.button("Add layer").click();
  await page.keyboard.press("Control+z");
  await expect(activeLayer(app)).toHaveText("Layer 2");
  await app.button("Delete layer").click();
  await page.keyboard.press("Control+z");
  await expect(activeLayer(app)).toHaveText("Layer 2");

  for (let count = 0; count < 2; count++) {
    await app.menu("New parallax preset", "Add to the project");
    await app.button("Done").click();
  }
  await app.menu("Delete", "Actions for Parallax 1");
  await app.button("New parallax preset").click();
  await expect(app.field("Preset name")).toHaveValue("Parallax 3");
});

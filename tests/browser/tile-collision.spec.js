// A tile's collision shapes and a terrain's layout, made in the page.

import { expect, file, test, unzip } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { numberedSheet, png } from "./support/pictures.js";

/** The editor shows an eighth of a tile around it. */
const MARGIN = TILE / 8;
const drag = (app, ...places) => app.stroke(1, places.map(([x, y]) => [x + MARGIN - 0.5, y + MARGIN - 0.5]));

async function tileset(app) {
  const files = unzip(await app.export({ Format: "Tiled (.tmx, .tsx)" }));
  return Object.entries(files).find(([name]) => name.endsWith(".tsx"))[1].toString();
}

test("a shape is drawn, moved, made one-way and undone, and outlives a reload", async ({ app, page }) => {
  await app.open(file("ground.png", numberedSheet(4, 2, TILE)));
  await app.button("Edit collision shapes").click();
  await drag(app, [2, 4], [30, 12]);
  await page.keyboard.press("s");
  await drag(app, [10, 8], [9, 7], [8, 4]);
  await expect(app.field("Y")).toHaveValue("0");
  await page.keyboard.press("Control+z");
  await expect(app.field("Y")).toHaveValue("4");
  await app.type("Width", 20);
  await app.field("One-way platform").check();
  await app.button("Done").click();
  await expect(app.field("Collision").locator(":checked")).toHaveText("Drawn shapes");
  await app.saved();
  await page.reload();
  await expect(app.field("One-way platform")).toBeChecked();
  expect(await tileset(app)).toMatch(/x="2" y="4" width="20" height="8">\s*<properties>\s*<property name="one_way" type="bool" value="true"/);
});

test("the outlines of all selected tiles become shapes in one step, and stop the figure", async ({ app, page }) => {
  const isPost = (x, y) => x % TILE >= 12 && x % TILE < 20 && y % TILE >= 4;
  await newMap(app, png(4 * TILE, 2 * TILE, (x, y) => (isPost(x, y) ? [120, 80, 30 + 20 * Math.floor(x / TILE), 255] : [0, 0, 0, 0])));
  await app.pick(4, [0, 0]);
  await app.stroke(TILE, [[3, 2]]);
  await app.show("ground");
  await app.stroke(TILE, [[2, 0], [0, 0]]);
  await app.button("From the outline").click();
  await expect(app.button("Undo")).toHaveAttribute("title", /outline/);
  await app.show("Field");
  await page.keyboard.press("w");
  await app.stroke(TILE, [[2, 2]]);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByLabel("Play log")).toContainText("a collision shape of tile ground 1");
  await page.keyboard.press("Escape");
  expect((await tileset(app)).match(/x="12" y="4" width="8" height="28"/g)).toHaveLength(3);
});

test("a new terrain takes the selected tiles, and says how many a layout needs", async ({ app }) => {
  await app.open(file("ground.png", numberedSheet(10, 4, TILE)));
  await app.stroke(TILE, [[1, 1], [9, 1]]);
  await app.button("New terrain…").click();
  await expect(app.button("3×3")).toHaveAttribute("aria-pressed", "true");
  await expect(app.field("Layouts").locator("canvas")).toHaveCount(5);
  await app.button("16 tiles, 4×4").click();
  await expect(app.dialog).toContainText("needs 16 tiles, and 9 tiles are selected");
  await app.button("3×3").click();
  await expect(app.field("The selected tiles in this layout")).toBeVisible();
  await app.submit({ Name: "Grass" }, "Create");
  const pieces = [...(await tileset(app)).matchAll(/wangtile tileid="(\d+)"/g)].map(([, id]) => Number(id));
  expect(pieces).toEqual([11, 12, 13, 14, 15, 16, 17, 18, 19]);
});

// The map editor's wiring for selections of all layers, duplicates, codes, undo and the walker's keys.

import { corpus, expect, file, test } from "./support/app.js";
import { TILE, newMap, saveStructure } from "./support/maps.js";
import { colourOf, decode, expectSame, pixel, png } from "./support/pictures.js";

const colourAt = async (app, x, y) => pixel(decode(await app.download()), x * TILE, y * TILE);
const activeLayer = (app) => app.inspector.locator(".layers [aria-current]");

test("all layers move together, become a structure that outlasts a reload, and the map is duplicated", async ({ app, page }) => {
  await newMap(app);
  await app.pick(4, [0, 0]);
  await app.stroke(TILE, [[0, 0], [1, 0]]);
  await app.button("Add layer").click();
  await app.pick(4, [1, 0]);
  await app.stroke(TILE, [[1, 0]]);
  await app.button("Select").click();
  await app.field("All layers").check();
  await app.stroke(TILE, [[0, 0], [1, 0]]);
  await app.stroke(TILE, [[0, 0], [2, 2]]);
  expect([(await colourAt(app, 1, 0))[3], await colourAt(app, 2, 2), await colourAt(app, 3, 2)]).toEqual([0, colourOf(1), colourOf(2)]);

  await saveStructure(app, "Hut");
  await app.saved();
  await page.reload();
  await app.button("Fill").click();
  await app.button(/^Hut ?2×1/).click();
  await app.stroke(TILE, [[5, 4]]);
  await app.button("Hide Layer 2").click();
  expect([await colourAt(app, 6, 4), (await colourAt(app, 0, 5))[3]]).toEqual([colourOf(1), 0]);

  const original = await app.download();
  await app.menu("Duplicate", "Actions for Field");
  await expect(app.tree.locator("[aria-current]")).toContainText("Field copy");
  expectSame(await app.download(), original);
});

test("a cell's codes are listed, and Remove makes room for a third", async ({ app, page }) => {
  await newMap(app);
  await app.button("Code").click();
  for (const value of ["door", "trap", "coin"]) {
    await app.button("New code…").click();
    await app.submit({ "Value, as the game reads it": value }, "Save");
    await app.stroke(TILE, [[1, 1]]);
  }
  await expect(page.getByRole("status")).toContainText("at most two codes");
  await app.inspector.hover();
  await app.button("Remove door from Layer 1").click();
  await app.stroke(TILE, [[1, 1]]);
  await expect(app.button(/^Remove \w+ from/)).toHaveCount(2);
  await expect(app.button("Remove coin from Layer 1")).toBeInViewport();
});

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
    await app.button("New parallax preset").click();
    await app.button("Done").click();
  }
  await app.menu("Delete", "Actions for Parallax 1");
  await app.button("New parallax preset").click();
  await expect(app.field("Preset name")).toHaveValue("Parallax 3");
});

test("a move past the edge says what would be lost", async ({ app, page }) => {
  await newMap(app);
  await app.pick(4, [0, 0]);
  await app.stroke(TILE, [[0, 0], [1, 0]]);
  await app.button("Select").click();
  await app.stroke(TILE, [[0, 0], [1, 0]]);
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("status")).toContainText("1 filled cell off the map");
});

test("two arrow keys pressed together take one step", async ({ app, page }) => {
  await newMap(app);
  await app.button("Walk test").click();
  await app.stroke(TILE, [[1, 1]]);
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup"]) for (const key of ["ArrowRight", "ArrowDown"]) window.dispatchEvent(new KeyboardEvent(type, { key }));
  });
  await expect(app.inspector).toContainText("At2, 2Steps1");
});

test("the collision tool shows its zones when zoomed far out", async ({ app, page }) => {
  await newMap(app);
  await app.button("New map").click();
  await app.submit({ Name: "World", Columns: 400, Rows: 400 }, "Create");
  await app.button("Collision").click();
  await page.keyboard.down("Shift");
  await app.stroke(TILE, [[100, 100], [200, 200]]);
  await page.keyboard.up("Shift");
  const [x, y] = (await app.onStage(150 * TILE, 150 * TILE)).map(Math.round);
  const [red, green] = pixel(decode(await page.screenshot()), x, y);
  expect(red - green).toBeGreaterThan(60);
});

test("an RPG Maker map chooses layers until one is clicked", async ({ app }) => {
  await app.open(corpus("real/vx-ace"));
  await app.tree.locator("section", { hasText: "Maps" }).locator(".name").first().click();
  await expect(app.field("Choose layers automatically")).toBeChecked();
  await app.button("Layer 2").click();
  await expect(app.field("Choose layers automatically")).not.toBeChecked();
});

test("the world shows a large map as sharp as its own view does", async ({ app, page }) => {
  const stripes = (x) => colourOf(x % 2);
  await app.open(file("stripes.png", png(TILE, TILE, stripes)));
  await app.button("New map").click();
  await app.submit({ Columns: 200, Rows: 200 }, "Create");
  await app.pick(1, [0, 0]);
  await app.button("Fill").click();
  await app.stroke(TILE, [[100, 100]]);
  await app.button("New map").click();
  await app.submit({ Columns: 1, Rows: 1 }, "Create");
  await app.button("World view").click();
  await page.keyboard.press("1");
  const middle = async () => {
    const picture = decode(await app.field("World canvas").screenshot());
    return [0, 1].map((step) => pixel(picture, (picture.width >> 1) + step, picture.height >> 1)).sort();
  };
  await expect.poll(middle).toEqual([0, 1].map(stripes).sort());
});

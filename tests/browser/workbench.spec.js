// The panels and pictures of daily work.

import { corpus, expect, file, test, unzip } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { colourOf, decode, numberedSheet, pixel, png } from "./support/pictures.js";

test("a panel keeps the width that it was dragged to", async ({ app, page }) => {
  await app.openSample();
  const width = async () => (await app.inspector.boundingBox()).width;
  const [before, handle] = [await width(), await app.field("Width of the inspector").boundingBox()];
  const [x, y] = [Math.floor(handle.x + handle.width / 2), handle.y];
  await page.mouse.move(x, y + 200);
  await page.mouse.down();
  await page.mouse.move(x - 150, y + 200);
  await page.mouse.up();
  await app.saved();
  await page.reload();
  await expect.poll(width).toBe(before + 150);
});

test("the palette finds a tile by its number, and remembers it", async ({ app }) => {
  await newMap(app);
  await app.field("Find a tile").fill("7");
  await app.pick(4, [0, 0]);
  await app.stroke(TILE, [[0, 0]]);
  expect(pixel(decode(await app.download()), 0, 0)).toEqual(colourOf(7));
  await expect(app.field("Recent tiles").getByRole("button")).toHaveCount(1);
});

test("a redrawn image takes the old one's place on the maps", async ({ app }) => {
  await newMap(app);
  await app.pick(4, [1, 0]);
  await app.stroke(TILE, [[3, 3]]);
  await app.drop(file("new/ground.png", png(4 * TILE, 2 * TILE, (x) => [x >> 5, 2, 3, 255])));
  await app.button("Replace image", app.dialog).click();
  await app.show("Field");
  expect(pixel(decode(await app.download()), 3 * TILE, 3 * TILE)).toEqual([1, 2, 3, 255]);
  await expect(app.tree.getByTitle(/^ground/)).toHaveCount(1);
});

test("a sheet of 23 columns keeps them through an edit and a download", async ({ app }) => {
  await app.open(file("wide.png", numberedSheet(23, 3, TILE)));
  await app.button("Edit pixels").click();
  await app.stroke(1, [[5, 5]]);
  await app.button("Done").click();
  const sheet = decode(await app.download());
  expect([sheet.width, pixel(sheet, 0, TILE)]).toEqual([23 * TILE, colourOf(24)]);
});

test("pictures for a wiki are named, cropped and marked, and blank maps are left out", async ({ app }) => {
  await newMap(app);
  await app.pick(4, [0, 0]);
  await app.stroke(TILE, [[2, 2], [4, 2]]);
  await app.menu("Duplicate", "Actions for Field");
  await app.button("New map").click();
  await app.submit({ Name: "Blank" }, "Create");
  const options = { "Crop to the content": true, "With the grid": true, "Leave out blank maps": true, "Name maps by their names": true };
  const files = unzip(await app.export({ "What to export": "All maps", Scale: 2, ...options }));
  expect(Object.keys(files)).toHaveLength(2);
  const picture = decode(files["Field.png"]);
  expect([picture.width, picture.height, pixel(picture, 9, 9)]).toEqual([6 * TILE, 2 * TILE, colourOf(1)]);
  expect(pixel(picture, 2 * TILE, 9)).not.toEqual(colourOf(1));
});

test("the minimap moves the view, and a second map shows beside the first", async ({ app, page }) => {
  await app.open(corpus("real/mv"));
  await app.showNumber(3);
  await page.keyboard.press("1");
  const [before, box] = [await app.onStage(0, 0), await app.field("Minimap").boundingBox()];
  await page.mouse.click(box.x + box.width - 4, box.y + box.height - 4);
  expect((await app.onStage(0, 0))[0]).toBeLessThan(before[0] - 200);
  await app.tree.getByRole("button", { name: /^Actions/ }).last().click();
  await page.getByRole("menuitem", { name: "Show beside" }).click();
  await expect(app.button("Edit this one")).toBeVisible();
  await expect(app.field("Map canvas")).toBeVisible();
});

test("RPG Toolkit's animations are listed in a table, and download as GIFs", async ({ app }) => {
  await app.open(corpus("real/rpg-toolkit-animations"));
  await app.menu("Table of animated tiles…", "More tile actions");
  await expect(app.dialog.getByRole("columnheader", { name: "Total time" })).toBeVisible();
  const rows = (await app.dialog.getByRole("row").count()) - 1;
  await app.page.keyboard.press("Escape");
  const files = unzip(await app.export({ Format: "Animated GIF", "What to export": "All tilesets" }));
  expect(Object.keys(files).filter((name) => name.endsWith(".gif"))).toHaveLength(rows);
});

test("each panel's help opens its part of the manual", async ({ app, page }) => {
  await app.openSample();
  for (const name of ["Mill Valley", "Meadow"]) {
    await app.show(name);
    const links = await app.inspector.getByRole("button", { name: /^Help/ }).all();
    expect(links.length).toBeGreaterThan(2);
    for (const link of links) {
      await link.click();
      await expect(app.dialog.getByRole("heading", { name: "Editing", exact: true })).not.toBeInViewport();
      await page.keyboard.press("Escape");
    }
  }
});

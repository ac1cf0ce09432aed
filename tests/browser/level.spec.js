// A whole level made in the page, and objects edited with the mouse. Tiled and Phaser read the result.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, file, test, unzip } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { inPhaser } from "./support/phaser.js";
import { colourOf, decode, numberedSheet, pixel } from "./support/pictures.js";

/** The map “Field”, as Tiled itself reads its export. */
async function inTiled(app) {
  const files = unzip(await app.export({ Format: "Tiled (.tmx, .tsx)" }));
  const map = Object.entries(files).map(([name, bytes]) => file(`tiled/${name}`, bytes)).find((path) => path.endsWith("Field.tmx"));
  execFileSync("tiled", ["--embed-tilesets", "--export-map", "json", map, `${map}.json`], { env: { ...process.env, QT_QPA_PLATFORM: "offscreen" }, stdio: "pipe" });
  const read = JSON.parse(readFileSync(`${map}.json`));
  return { ...read, objects: read.layers.flatMap((layer) => layer.objects ?? []) };
}

/** Drags between places that are counted in cells from the map's corner. */
const drag = (app, ...places) => app.stroke(TILE, places.map(([x, y]) => [x - 0.5, y - 0.5]));

test("a level from a plain PNG, with terrain, collision, a spawn point and coins", async ({ app, browser }) => {
  await newMap(app, numberedSheet(4, 3, TILE));
  await app.show("ground");
  await app.type("Go to tile", 4);
  await app.field("Collision").selectOption({ label: "Whole tile" });
  await app.stroke(TILE, [[0, 0], [2, 2]]);
  await app.button("New terrain…").click();
  await app.submit({ Name: "Grass" }, "Create");
  await expect(app.inspector).toContainText("It lacks 7 pieces");

  await app.show("Field");
  await app.button("Paint Grass").click();
  await app.button("Rectangle").click();
  await app.stroke(TILE, [[1, 1], [4, 3]]);
  await app.pick(4, [3, 0]);
  await app.stroke(TILE, [[6, 0], [6, 1]]);

  await app.button("Objects", app.field("Map tools")).click();
  await app.button("Place a point").click();
  await drag(app, [2, 2]);
  await app.type("Object name", "spawn");
  await app.button("Place a tile").click();
  await app.pick(4, [3, 1]);
  await app.stroke(TILE, [[0, 5]]);
  await app.type("Object class", "Coin");
  await app.button("Add a property to the object").click();
  await app.field("Name of the new property").fill("worth");
  await app.field("Type of the new property").selectOption({ label: "Whole number" });
  await app.button("Add the property").click();
  await app.type("worth", 5);
  await app.menu("Duplicate", "More object actions");
  await app.type("X", 2 * TILE);
  await app.type("Y", 6 * TILE);
  await app.expectNoWarning();

  const worth = [{ name: "worth", type: "int", value: 5 }];
  const coins = [0, 64].map((x) => ({ type: "Coin", gid: 8, x, y: 192, properties: worth }));
  const objects = [{ name: "spawn", point: true, x: 64, y: 64 }, ...coins, ...[0, 32].map((y) => ({ type: "collision", x: 192, y }))];
  const tiled = await inTiled(app);
  const rows = [1, 2, 3].map((row) => tiled.layers[0].data.slice(8 * row, 8 * row + 8).join(" "));
  expect(rows).toEqual(["0 1 2 2 3 0 4 0", "0 5 6 6 7 0 0 0", "0 9 10 10 11 0 0 0"]);
  expect(tiled.objects).toMatchObject(objects);
  expect(tiled.tilesets[0].wangsets[0].wangtiles).toHaveLength(9);

  const phaser = await inPhaser(browser, unzip(await app.export({ Format: "Phaser (JSON)" })), { width: 8 * TILE, height: 6 * TILE });
  expect(phaser).toMatchObject({ objects, solid: [[6, 0], [6, 1]] });
  expect(pixel(phaser.picture, 4 * TILE, 3 * TILE)).toEqual(colourOf(11));
  expect(pixel(decode(await app.download()), 2 * TILE, 5 * TILE)).toEqual(colourOf(8));
});

test("objects are placed, moved, resized, reshaped, reordered, deleted and kept", async ({ app, page }) => {
  await newMap(app);
  await page.keyboard.press("s");
  await app.button("Place a rectangle").click();
  await drag(app, [1, 1], [3, 2]);
  await app.button("Place an ellipse").click();
  await drag(app, [5, 0], [7, 2]);
  await app.button("Place a polygon").click();
  for (const corner of [[1, 4], [3, 4], [3, 6]]) await drag(app, corner);
  await page.keyboard.press("Enter");
  await app.button("Edit points").click();
  await drag(app, [3, 6], [4, 5]);
  await app.button("Place text").click();
  await drag(app, [5, 4]);
  await app.type("Text", "<b>Hello</b>");

  await app.button("Select objects").click();
  await drag(app, [2, 1.5], [2.1, 2.6]);
  await drag(app, [3, 3], [4, 3]);
  await app.type("Rotation", 30);
  await app.menu("Bring to front", "More object actions");
  await drag(app, [6, 1]);
  await page.keyboard.press("Delete");
  await app.saved();
  await page.reload();

  expect((await inTiled(app)).objects).toMatchObject([
    { x: 32, y: 128, polygon: [{ x: 0, y: 0 }, { x: 64, y: 0 }, { x: 96, y: 32 }] },
    { text: { text: "<b>Hello</b>" } },
    { x: 32, y: 64, width: 96, height: 32, rotation: 30 },
  ]);
});

test("an isometric map is painted in its diamonds, inside a group", async ({ app, page }) => {
  await app.open(file("ground.png", numberedSheet(4, 2, TILE)));
  await app.button("New map").click();
  await app.submit({ Name: "Field", Columns: 4, Rows: 4, "Tile width": 64, "Tile height": 32, Projection: "Isometric" }, "Create");
  await app.pick(4, [1, 0]);
  await page.mouse.click(...(await app.onStage(128 + 2 * 32, 3 * 16)));
  await app.menu("Group", "Add objects, an image or a group");
  await app.button("Move layer down").click();
  await app.button(/^Layer 1/, app.inspector).click();
  await app.button("Move layer down").click();
  const tiled = await inTiled(app);
  expect(tiled.orientation).toBe("isometric");
  expect(tiled.layers[0].layers[0].data.indexOf(2)).toBe(2);
});

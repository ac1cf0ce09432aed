// Overlays with more marks in view than are drawn one by one.

import { corpus, expect, file, test } from "./support/app.js";
import { BLUE, TILE, filledMap, newCode, saveStructure } from "./support/maps.js";
import { decode, pixel, png } from "./support/pictures.js";
import { blend, count, near, square } from "./support/screen.js";

const [SIDE, GREEN] = [400, [0, 255, 0, 255]];

test.use({ viewport: { width: 1920, height: 1080 } });

async function zoomOut(app, steps) {
  await app.page.evaluate(() => document.activeElement.blur());
  for (const key of "1" + "-".repeat(steps)) await app.page.keyboard.press(key);
  await app.page.mouse.move(0, 0);
}

/** The screen's colours at places in the map's picture. */
async function coloursAt(app, places) {
  const spots = [];
  for (const place of places) spots.push((await app.onStage(...place)).map(Math.floor));
  const screen = decode(await app.page.screenshot());
  return spots.map((spot) => pixel(screen, ...spot));
}

async function expectColours(app, places, expected) {
  const seen = async () => (await coloursAt(app, places)).map((colour, at) => (near(colour, expected[at]) ? expected[at] : colour));
  await expect.poll(seen).toEqual(expected);
}

/** A map of the first tile, with the fourth where `isOther` holds. All tiles are blue. */
function openTwoTiles(app, orientation, isOther) {
  const data = Array.from({ length: SIDE * SIDE }, (_, at) => (isOther(at % SIDE, Math.floor(at / SIDE)) ? 4 : 1));
  const sizes = { tilewidth: TILE, tileheight: TILE };
  const tilesets = [{ firstgid: 1, name: "blue", image: "blue.png", imagewidth: 4 * TILE, imageheight: 3 * TILE, columns: 4, tilecount: 12, ...sizes }];
  const layers = [{ type: "tilelayer", name: "Ground", width: SIDE, height: SIDE, data }];
  const map = { type: "map", orientation, staggeraxis: "y", staggerindex: "odd", hexsidelength: 16, width: SIDE, height: SIDE, ...sizes, tilesets, layers };
  return app.open(file("field.tmj", JSON.stringify(map)), file("blue.png", png(4 * TILE, 3 * TILE, () => BLUE)));
}

/** The centres of cells in the map's picture. */
const CENTRES = {
  orthogonal: (x, y) => [TILE * (x + 0.5), TILE * (y + 0.5)],
  isometric: (x, y) => [(TILE / 2) * (SIDE + x - y), (TILE / 2) * (x + y + 1)],
  hexagonal: (x, y) => [TILE * (x + 0.5 + (y % 2) / 2), 24 * y + TILE / 2],
};
const MIDDLE = Array.from({ length: 25 }, (_, at) => [198 + (at % 5), 198 + Math.floor(at / 5)]);

for (const [orientation, centre] of Object.entries(CENTRES)) {
  test(`collision on thousands of ${orientation} cells colours those and no others`, async ({ app }) => {
    const isBlocked = (x, y) => (x + 2 * y) % 5 !== 0;
    await openTwoTiles(app, orientation, isBlocked);
    await app.show("blue");
    await app.type("Go to tile", 4);
    await app.field("Collision").selectOption({ label: "Whole tile" });
    await app.show("field");
    await app.button("Show collision").click();
    await app.inspector.getByText("Overlays", { exact: true }).click();
    await app.field("Collision colour").fill("#00ff00");
    await app.type("Collision opacity", 80);
    await zoomOut(app, 3);
    const expected = MIDDLE.map((cell) => (isBlocked(...cell) ? blend(GREEN, 0.8, BLUE) : BLUE));
    await expectColours(app, MIDDLE.map((cell) => centre(...cell)), expected);
  });
}

test("pieces of a terrain that do not fit are marked, few or thousands", async ({ app }) => {
  // A block has no piece for a cell that stands alone, as on a chessboard.
  await openTwoTiles(app, "orthogonal", (x, y) => (x + y) % 2);
  await app.show("blue");
  await app.stroke(TILE, [[2, 2], [0, 0]]);
  await app.button("New terrain…").click();
  await app.submit({ Name: "Sea" }, "Create");
  await app.show("field");
  await app.button("Paint Sea").click();
  for (const steps of [0, 3]) {
    await zoomOut(app, steps);
    await expectColours(app, [200, 201].map((x) => CENTRES.orthogonal(x, 200)), [blend([255, 42, 58, 255], 0.4, BLUE), BLUE]);
  }
});

test("thousands of codes are a colour, and text again once zoomed in", async ({ app, page }) => {
  await filledMap(app, 256);
  await newCode(app, "7", "Seven");
  await page.keyboard.press("1");
  await app.stroke(TILE, [[128, 128]]);
  await app.button("Select").click();
  await app.stroke(TILE, [[129, 129], [128, 128]]);
  await saveStructure(app, "Hut");
  await page.keyboard.press("Escape");
  await app.button(/^Hut/).click();
  await app.button("Rectangle").click();
  await page.keyboard.press("0");
  await app.stroke(TILE, [[30, 30], [220, 220]]);
  await app.inspector.getByText("Overlays", { exact: true }).click();
  await app.field("Code colour").fill("#00ff00");
  await app.type("Code opacity", 100);
  const shareOf = (colour) => async () => {
    const picture = await square(app, 8 * TILE, [15, 15]);
    return count(picture, colour) / picture.width / picture.height;
  };
  const tinted = shareOf(blend(GREEN, 0.7, BLUE));
  await zoomOut(app, 3);
  await expect.poll(tinted).toBeCloseTo(0.25, 1);
  await zoomOut(app, 0);
  await expect.poll(shareOf(GREEN)).toBeGreaterThan(0);
  expect(await tinted()).toBeLessThan(0.01);
});

test("a region colours its cell to the edges, and no other", async ({ app }) => {
  await app.open(corpus("real/mv"));
  await app.button("Pause animations").click();
  const places = [[4.1, 4.1], [4.9, 4.9], [3.9, 4.5], [4.5, 5.1]].map((place) => place.map((it) => 48 * it));
  const plain = await coloursAt(app, places);
  await app.button("Region").click();
  await app.type("Region number", 5);
  await app.stroke(48, [[4, 4]]);
  await app.page.mouse.move(0, 0);
  // The hue is 47° for each number.
  const expected = plain.map((colour, at) => (at < 2 ? blend([48, 64, 232, 255], 0.45, colour) : colour));
  await expectColours(app, places, expected);
});

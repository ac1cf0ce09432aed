// What Tiled 1.12 added, and Aseprite's files, in the page.

import { corpus, expect, test, unzip } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { decode } from "./support/pictures.js";

test("a skew, a blend mode and a faint capsule are set in the page, and survive a reload", async ({ app, page }) => {
  await newMap(app);
  await app.inspector.getByText("Offset, tint and properties").click();
  await app.field("Blend mode").selectOption("Multiply");
  await page.getByLabel("Map canvas").focus();
  await page.keyboard.press("s");
  await app.button("Place a capsule").click();
  await app.stroke(TILE, [[1, 1], [4, 2]]);
  await app.type("Opacity (%)", 40);
  await app.inspector.getByText("Map", { exact: true }).click();
  await app.field("Projection").selectOption("Oblique");
  await app.type("Skew down (px)", -3);
  await app.saved();
  await app.visit(page.url());

  const { width, height } = decode(await app.download());
  expect([width, height]).toEqual([8 * TILE + 6 * 16, 6 * TILE + 8 * 3]);
  const written = unzip(await app.export({ Format: "Tiled (.tmx, .tsx)" }))["Field.tmx"].toString();
  for (const part of ['orientation="oblique" skewx="16" skewy="-3"', 'mode="multiply"', 'opacity="0.4"', "<capsule"]) {
    expect(written).toContain(part);
  }
});

test("an Aseprite tilemap opens as a map, and goes out to Tiled", async ({ app }) => {
  await app.open(corpus("real/aseprite/tilemap.aseprite"));
  const files = unzip(await app.export({ Format: "Tiled (.tmx, .tsx)" }));
  expect(files["tilemap.tmx"].toString()).toMatch(/encoding="csv">\s*\d*[1-9]/);
});

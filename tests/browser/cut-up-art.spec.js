// A tileset's width, and a map from a picture.

import { expect, file, test } from "./support/app.js";
import { decode, expectSame, png } from "./support/pictures.js";

const wave = (along, length) => Math.floor(128 + 100 * Math.sin(along / length));
const hills = (x, y) => [wave(x + y, 19), wave(x - y, 29), wave(y, 37), 255];

/** RPG Toolkit stores each tile column by column. */
function cutUp(columns, rows) {
  const bytes = Buffer.alloc(6 + columns * rows * 3072);
  [20, columns * rows, 1].forEach((value, index) => bytes.writeUInt16LE(value, 2 * index));
  for (let at = 0; at < columns * rows * 1024; at++) {
    const tile = at >> 10;
    bytes.set(hills((tile % columns) * 32 + ((at >> 5) & 31), Math.floor(tile / columns) * 32 + (at & 31)).slice(0, 3), 6 + at * 3);
  }
  return bytes;
}

test("a cut-up picture is offered its width, which is kept and downloaded", async ({ app, page }) => {
  await app.open(file("hills.tst", cutUp(8, 5)));
  await expect(page.getByRole("group", { name: "Guessed width" })).toContainText("8 tiles wide");
  await app.button("Use this width").click();
  await expect(app.field("Width")).toHaveValue("8");
  await app.field("Width").fill("");
  await app.field("Width").pressSequentially("10");
  await app.field("Width").blur();
  expect(decode(await app.download()).width).toBe(320);
  await app.button("Undo").click();
  await app.saved();
  await page.reload();
  await expect(app.field("Width")).toHaveValue("8");
  expectSame(await app.download(), png(256, 160, hills));
});

function town(x, y) {
  const [kind, across, down] = [((x >> 4) * ((y >> 4) + 1) + (y >> 5)) % 3, x & 15, y & 15];
  return [(across * across * 7 + down * 31 + kind * 90) & 255, (down * down * 11 + across * kind * 17) & 255, (across * down * 5) & 255, 255];
}

test("a picture becomes a map, and the count of tiles follows each correction", async ({ app, page }) => {
  await app.open(file("town.png", png(320, 256, (x, y) => town(x >> 1, y >> 1))));
  await app.button("Make a map from this picture").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("status")).toHaveText("3 tiles · a map of 10×8 cells");
  await expect(app.field("Enlargement", dialog)).toHaveValue("2");
  await app.field("Offset across", dialog).fill("4");
  await expect(dialog.getByRole("status")).toContainText("a map of 11×8 cells");
  await app.button("Guess again").click();
  await expect(dialog.getByRole("status")).toHaveText("3 tiles · a map of 10×8 cells");
  await app.button("Make the map").click();
  await expect(page.getByLabel("Map canvas")).toBeVisible();
  expectSame(await app.download(), png(160, 128, town));
});

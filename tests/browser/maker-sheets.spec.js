// Sheets for another version of RPG Maker, through the export form.

import { corpus, expect, file, test, unzip } from "./support/app.js";
import { colourOf, decode, numberedSheet, pixel } from "./support/pictures.js";

const FORM = { Format: "RPG Maker sheets (A1–E)", "New tile size (px)": 48 };

test("a sheet of VX Ace is scaled to MV's size, each tile alone", async ({ app }) => {
  await app.open(file("Outside_B.png", numberedSheet(16, 16, 32)));
  const sheet = decode(await app.export({ ...FORM, Scaling: "Smooth" }));
  expect([sheet.width, sheet.height]).toEqual([768, 768]);
  expect([[95, 47], [96, 47], [96, 48]].map(([x, y]) => pixel(sheet, x, y))).toEqual([2, 3, 19].map(colourOf));
});

test("an autotile of XP becomes a block of sheet A2, and what that loses is told", async ({ app }) => {
  const path = corpus("real/xp/Graphics/Autotiles/010-G2_Ground01.png");
  await app.open(path);
  const [files, source] = [unzip(await app.export({ ...FORM, "New tile size (px)": 32 })), decode(path)];
  const sheet = decode(Object.entries(files).find(([name]) => name.endsWith("_A2.png"))[1]);
  expect([sheet.width, sheet.height]).toEqual([512, 384]);
  const tile = (picture, [column, row]) => Array.from({ length: 1024 }, (_, at) => pixel(picture, 32 * column + (at % 32), 32 * row + (at >> 5)));
  expect(tile(sheet, [1, 2])).toEqual(tile(source, [2, 3]));
  await expect(await app.openMessages()).toContainText("1 autotile went into sheet A2");
});

test("the dialog shows the sheets that the download will hold", async ({ app, page }) => {
  await app.open(file("Wood.png", numberedSheet(16, 16, 32)));
  await app.button("Export…").click();
  await app.fill(FORM);
  const preview = page.getByRole("img", { name: "Preview of Wood_C.png" });
  await expect(preview).toHaveJSProperty("naturalWidth", 768);
  const shown = Buffer.from((await preview.getAttribute("src")).split(",")[1], "base64");
  expect(shown.equals(await app.download(() => app.button("Download").click()))).toBe(true);
  expect([[0, 0], [8 * 48, 0], [0, 48]].map(([x, y]) => pixel(decode(shown), x, y))).toEqual([1, 9, 17].map(colourOf));
});

// The main job: drop a tileset, page through it, download an exact PNG.

import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import { corpus, expect, file, test, unzip } from "./support/app.js";
import { colourOf, decode, expectSame, numberedSheet, numberedTst, pixel, png } from "./support/pictures.js";

test("a dropped real tileset downloads as the expected PNG", async ({ app, page }) => {
  await app.open(corpus("real/rpg-toolkit/Tiles/default.tst"));
  await expect(page.getByText("Page 1 of 1")).toBeVisible();
  const sheet = await app.download();
  expect(sheet.name).toBe("default.png");
  expectSame(sheet, corpus("expected/rpg-toolkit/default.png"));
});

for (const name of ["1.tst", "2.tst", "3.tst", "4.tst", "5.tst", "6.tst", "150.iso"]) {
  test(`detail-${name} matches, and saves byte for byte`, async ({ app }) => {
    const source = corpus(`generated/rpg-toolkit/detail-${name}`);
    await app.open(source);
    expectSame(await app.download(), corpus(`expected/rpg-toolkit/detail-${parseInt(name)}.png`));
    expect((await app.export({ Format: "RPG Toolkit (.tst, .iso)" })).equals(readFileSync(source))).toBe(true);
  });
}

function withChunk(picture, type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const number = (value) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);
  return Buffer.concat([picture.subarray(0, 33), number(data.length), body, number(crc32(body)), picture.subarray(33)]);
}

const faint = png(32, 32, () => [200, 100, 50, 25]);
for (const [name, bytes] of Object.entries({
  plain: faint,
  gamma: withChunk(faint, "gAMA", Buffer.from([0, 1, 0x86, 0xa0])),
  profile: withChunk(faint, "iCCP", Buffer.concat([Buffer.from("odd\0\0"), deflateSync(Buffer.alloc(132, 1))])),
})) {
  test(`a faint pixel survives a ${name} PNG`, async ({ app }) => {
    await app.open(file("faint.png", bytes));
    expect(pixel(decode(await app.download()), 5, 5)).toEqual([200, 100, 50, 25]);
  });
}

test("pages turn by key, and an exact multiple has no empty page", async ({ app, page }) => {
  await app.open(file("TILES.DAT", numberedTst(540)));
  await app.button("Keep the width").click();
  for (const [key, number] of [["Home", 1], ["ArrowRight", 2], ["End", 3], ["ArrowRight", 3], ["ArrowLeft", 2], ["Home", 1]]) {
    await page.keyboard.press(key);
    await expect(page.getByText(`Page ${number} of 3`)).toBeVisible();
  }
  await app.type("Go to tile", 541);
  await expect(page.getByText("from 1 to 540")).toBeVisible();
  await app.type("Go to tile", 361);
  await expect(page.getByText("Page 3 of 3")).toBeVisible();
  await expect(app.inspector).toContainText("Tile 361");
  await page.setViewportSize({ width: 1440, height: 1000 });
  await app.button("As many as fit").click();
  await expect(page.getByText("Page 1 of 1")).toBeVisible();
  await page.setViewportSize({ width: 1440, height: 700 });
  await expect(page.getByText("Page 1 of 2")).toBeVisible();
});

test("a tap on Space shows numbers, even after a click on a button; holding it to pan does not", async ({ app, page }) => {
  await app.open(file("a.tst", numberedTst(400)));
  await app.button("Next page").click();
  await page.keyboard.press("Space");
  await expect(app.button("Show numbers")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByText("Page 2 of 3")).toBeVisible();
  const [x, y] = await app.onStage(0, 0);
  await page.keyboard.down("Space");
  await app.stroke(1, [[100, 100], [150, 100]]);
  await page.keyboard.up("Space");
  await expect(app.button("Show numbers")).toHaveAttribute("aria-pressed", "true");
  const [movedX, movedY] = await app.onStage(0, 0);
  expect([movedX > x + 40, movedY]).toEqual([true, y]);
});

test("bad files are named, and the good one still opens", async ({ app, page }) => {
  await app.open(file("notes.txt", "hello"), file("empty.tst", ""), file("cave.tst", numberedTst(140).subarray(0, 4000)));
  await expect(app.messages).toContainText(/notes\.txt: .*not a/);
  await expect(app.messages).toContainText(/empty\.tst: .*empty/);
  await expect(app.messages).toContainText(/cave\.tst: .*140 tiles/);
  await expect(page.getByText("1 tile · 32×32 px")).toBeVisible();
});

test("files come by picker, zip and paste", async ({ app, page }) => {
  const zip = zipSync({ "Game/TILES/zipped.TST": numberedTst(3), "__MACOSX/._zipped.TST": new Uint8Array(9), "Game/Thumbs.db": new Uint8Array(9) });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Open files").click()]);
  await chooser.setFiles([file("picked.tst", numberedTst(2)), file("game.zip", zip)]);
  await expect(app.tree).toContainText(/picked.*zipped|zipped.*picked/);
  await page.evaluate((bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "pasted.png"));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, [...faint]);
  await expect(app.tree).toContainText("pasted");
  const all = unzip(await app.export({ "What to export": "All tilesets" }));
  expect(Object.keys(all).sort()).toEqual(["pasted.png", "picked.png", "zipped.png"]);
});

test("a sheet is cut by tile size, margin and spacing", async ({ app }) => {
  const inTile = (at) => at >= 2 && (at - 2) % 11 < 10;
  const spaced = png(37, 26, (x, y) => (inTile(x) && inTile(y) ? colourOf(1 + Math.floor((x - 2) / 11) + 3 * Math.floor((y - 2) / 11)) : [0, 0, 0, 255]));
  await app.open(file("spaced.png", spaced));
  for (const [label, value] of Object.entries({ "Tile width": 10, "Tile height": 10, Margin: 2, Spacing: 1 })) await app.type(label, value);
  await expect(app.button("Image")).toHaveAttribute("aria-pressed", "true");
  expectSame(await app.download(), spaced);
  expectSame(await app.export({}), numberedSheet(3, 2, 10));
});

test("a key colour is suggested but applied only when asked, and can be taken back", async ({ app, page }) => {
  const pink = png(128, 32, (x, y) => (Math.hypot((x % 32) - 16, y - 16) < 10 ? [9, 99, 9, 255] : [255, 0, 255, 255]));
  await app.open(file("pink.png", pink));
  expectSame(await app.download(), pink);
  await app.button("Try #ff00ff").click();
  expect(pixel(decode(await app.download()), 0, 0)[3]).toBe(0);
  await app.button("Remove the key colour").click();
  await app.button("Pick a colour").click();
  await page.mouse.click(...(await app.onStage(16, 16)));
  await expect(app.inspector).toContainText("#096309 is transparent");
  await app.button("Undo").click();
  expectSame(await app.download(), pink);
});

test("export options shape the sheet", async ({ app }) => {
  await app.open(file("a.tst", numberedTst(20)));
  const options = { "What to export": "Tiles by number", "Tile numbers": "5,9-10", Columns: 2, Scale: 2, Margin: 3, Spacing: 4, "Edge extrusion": 1 };
  const sheet = decode(await app.export({ ...options, Background: true }));
  expect([sheet.width, sheet.height]).toEqual([142, 142]);
  const white = [255, 255, 255, 255];
  expect([2, 3, 68, 69, 73].map((x) => pixel(sheet, x, 3))).toEqual([white, colourOf(5), colourOf(5), white, colourOf(9)]);
  expect(Object.keys(unzip(await app.export({ "One PNG for each tile": true })))).toHaveLength(20);
});

test("the composer lays tiles of two tilesets on a grid", async ({ app }) => {
  await app.open(file("a.tst", numberedTst(120)), file("b.png", png(32, 32, () => [1, 2, 3, 255])));
  await app.menu("Compose a sheet…");
  await app.type("Or type tile numbers", "41,42,110-111");
  await app.fill({ "Tileset to pick from": "b" });
  await app.button("Place 12").click();
  await app.pick(1, [0, 0]);
  await app.button("Export sheet…").click();
  const sheet = decode(await app.download(() => app.submit({}, "Download")));
  expect([sheet.width, sheet.height]).toEqual([128, 96]);
  expect([pixel(sheet, 0, 0), pixel(sheet, 96, 0), pixel(sheet, 0, 32)[3], pixel(sheet, 96, 64)]).toEqual([colourOf(41), colourOf(111), 0, [1, 2, 3, 255]]);
});

test("65,535 tiles open, page, cancel and export", async ({ app, page }) => {
  test.slow();
  await app.open(file("huge.tst", numberedTst(65535)));
  await page.keyboard.press("End");
  await expect(page.getByText("Page 365 of 365")).toBeVisible();
  const started = page.waitForEvent("worker");
  await app.button("Export…").click();
  await app.submit({ Scale: 3 }, "Download");
  const ended = (await started).waitForEvent("close");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /\d/);
  await app.button("Cancel").click();
  await ended;
  const sheet = decode(await app.download());
  expect([sheet.width, sheet.height, pixel(sheet, 8191 - 32, 8191)]).toEqual([8192, 8192, colourOf(65535)]);
});

test("a picture over the limit is refused, with the way out", async ({ app }) => {
  await app.open(file("a.tst", numberedTst(540)));
  await app.button("Export…").click();
  await app.fill({ Scale: 64 });
  await expect(app.dialog).toContainText("over the limit of 1,024 megapixels. Choose a smaller scale.");
});

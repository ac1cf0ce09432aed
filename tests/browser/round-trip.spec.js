// A sheet goes out with Download PNG, through another program, and back with Replace image.

import { PNG } from "pngjs";
import { corpus, expect, file, test } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { colourOf, decode, expectSame, numberedSheet, numberedTst, pixel } from "./support/pictures.js";

/** A tile and the gap after it, on a page of tiles. */
const STEP = 33;
const CYAN = [0, 255, 255, 255];

function retouched(sheet, ...points) {
  const picture = decode(sheet);
  for (const [x, y] of points) picture.data.set(CYAN, (y * picture.width + x) * 4);
  return PNG.sync.write(picture);
}

/** Every pixel in which two pictures differ, by its place in its cell and its new colour. */
function changes(before, after) {
  const [old, now, found] = [decode(before), decode(after), []];
  expect([now.width, now.height]).toEqual([old.width, old.height]);
  for (let at = 0; at < old.width * old.height; at++) {
    const [x, y] = [at % old.width, Math.floor(at / old.width)];
    if (old.data.readUInt32LE(4 * at) !== now.data.readUInt32LE(4 * at)) found.push(`${x % TILE},${y % TILE}: ${pixel(now, x, y)}`);
  }
  return found;
}

test("a real sheet is reordered, redrawn, downloaded and retouched, and only the retouch changes", async ({ app, page }) => {
  await app.open(...["desert.tmx", "desert.tsx", "tmw_desert_spacing.png"].map((name) => corpus(`real/tiled/${name}`)));
  await app.show("Desert");
  expectSame(await app.download(), corpus("real/tiled/tmw_desert_spacing.png"));

  // The plain sand, which most cells show, goes to the front and gets a dot.
  await app.stroke(STEP, [[5, 3]]);
  await app.stroke(STEP, [[5, 3], [2, 1], [-0.3, 0]]);
  await expect(app.inspector).toContainText("Tile 1");
  await expect(app.button("Undo")).toHaveAttribute("title", /Move tile/);
  await app.button("Edit pixels").click();
  await app.type("Hex", "#fe01fd");
  await app.stroke(1, [[5, 9]]);
  await app.button("Done").click();
  const sheet = await app.download();
  expect([sheet.name, decode(sheet).width, decode(sheet).height, pixel(decode(sheet), 6, 10)]).toEqual(["Desert.png", 265, 199, [254, 1, 253, 255]]);
  await app.show("desert");
  const map = await app.download();
  await app.saved();
  await page.reload();

  const painted = retouched(sheet, [1 + 20, 1 + 21]);
  await app.drop(file("Desert.png", painted));
  await expect(app.dialog).toContainText(/1 tile and \d+ cells would change\./);
  await expect(app.dialog).toContainText("tmw_desert_spacing.png");
  await expect(app.dialog.getByRole("img")).toHaveCount(2);
  const cells = Number((await app.dialog.textContent()).match(/(\d+) cells/)[1]);
  await app.button("Replace image", app.dialog).click();
  await app.idle();
  expect(cells).toBeGreaterThan(1000);
  expect(changes(map, await app.download())).toEqual(Array(cells).fill(`20,21: ${CYAN}`));
  await app.show("Desert");
  expectSame(await app.download(), painted);
  await expect(app.tree.getByTitle(/^Desert/)).toHaveCount(1);
  await app.button("Undo").click();
  expectSame(await app.download(), sheet);
});

test("the question shows damage, and the rest of the drop opens with its messages", async ({ app }) => {
  await newMap(app, numberedSheet(4, 4, TILE));
  const whole = PNG.sync.write(decode(retouched(numberedSheet(4, 4, TILE), [3, 3])), { deflateLevel: 0 });
  await app.drop(file("new/ground.png", whole.subarray(0, whole.length * 0.7)), file("more.tst", numberedTst(3).subarray(0, 4000)));
  await expect(app.dialog).toContainText("the file ends before the image does");
  await expect(app.dialog).toContainText("1 tile and 0 cells would change. 8 tiles that the new picture does not reach would stay the same.");
  await app.button("Replace image", app.dialog).click();
  await app.expectTab("more");
  await expect(await app.openMessages()).toContainText("more.tst");
  await app.show("ground");
  expectSame(await app.download(), whole);
});

test("the question lets the user choose between namesakes", async ({ app }) => {
  const [wide, tall] = [numberedSheet(4, 2, TILE), numberedSheet(2, 4, TILE)];
  await app.open(file("a/ground.png", wide));
  await app.drop(file("b/ground.png", tall));
  await app.button("Keep both", app.dialog).click();
  await app.drop(file("c/ground.png", retouched(wide, [0, 0])));
  await expect(app.dialog).toContainText("1 tile and 0 cells would change.");
  await app.field("It replaces", app.dialog).selectOption({ index: 1 });
  await expect(app.dialog).toContainText("Now 64×128 px");
  await app.button("Cancel", app.dialog).click();
  await expect(app.tree.getByTitle(/^ground/)).toHaveCount(2);
});

test("keys in the pixel editor work on the selected pixels", async ({ app, page }) => {
  await app.open(file("ground.png", retouched(numberedSheet(4, 2, TILE), [2, 2])));
  await app.button("Edit pixels").click();
  await page.keyboard.press("r");
  await app.stroke(1, [[2, 2], [5, 5]]);
  for (const key of ["x", "ArrowRight"]) await page.keyboard.press(key);
  const colours = async (...columns) => ((sheet) => columns.map((x) => pixel(sheet, x, 2)))(decode(await app.download()));
  expect(await colours(0, 2, 5, 6)).toEqual([colourOf(1), [0, 0, 0, 0], colourOf(1), CYAN]);
  // Deleting moved pixels uncovers what they were put on.
  await page.keyboard.press("Delete");
  expect(await colours(5, 6)).toEqual([[0, 0, 0, 0], colourOf(1)]);
  await page.keyboard.press("Escape");
  await expect(app.button("Erase the selected pixels")).toBeDisabled();
  await page.keyboard.press("Escape");
  await expect(app.button("Edit pixels")).toBeVisible();
});

test("a long .tst downloads in the columns that it shows, and its short last page is in view when zoomed", async ({ app, page }) => {
  await app.open(file("long.tst", numberedTst(2521)));
  const sheet = decode(await app.download());
  expect([sheet.width, pixel(sheet, 0, TILE)]).toEqual([18 * TILE, colourOf(19)]);
  for (let step = 0; step < 4; step++) await app.button("Zoom in").click();
  await app.button("Last page").click();
  await expect(page.getByText("Page 15 of 15")).toBeVisible();
  const [[x, y], stage] = [await app.onStage(16, 16), await page.locator(".stage").boundingBox()];
  expect(x > stage.x && x < stage.x + stage.width && y > stage.y && y < stage.y + stage.height).toBe(true);
});

test("a sheet of 23 columns keeps them through an edit and a download", async ({ app }) => {
  await app.open(file("wide.png", numberedSheet(23, 3, TILE)));
  await app.button("Edit pixels").click();
  await app.stroke(1, [[5, 5]]);
  await app.button("Done").click();
  const sheet = decode(await app.download());
  expect([sheet.width, pixel(sheet, 0, TILE)]).toEqual([23 * TILE, colourOf(24)]);
});

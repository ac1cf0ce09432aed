// What is done in slices because a project is large ends as it would at once.

import { corpus, expect, file, test } from "./support/app.js";
import { hurryClock } from "./support/clock.js";
import { BLUE, TILE, filledMap, newCode } from "./support/maps.js";
import { decode, png } from "./support/pictures.js";
import { count } from "./support/screen.js";

const lastStep = (app, name) => expect(app.button("Undo")).toHaveAttribute("title", name, { timeout: 60_000 });

test("a new collision of a tile that fills a large map can be cancelled, and is one step", async ({ app, page }) => {
  await filledMap(app, 4096);
  await app.show("blue");
  const chosen = app.field("Collision").locator(":checked");
  await app.field("Collision").selectOption({ label: "Whole tile" });
  await page.keyboard.press("Escape");
  await expect(page.getByText("Cancelled. Nothing was changed.")).toBeVisible();
  await expect(chosen).toHaveText("None");

  await app.field("Collision").selectOption({ label: "Whole tile" });
  await lastStep(app, /Collision/);
  await expect(chosen).toHaveText("Whole tile");
  await app.button("Undo").click();
  await expect(chosen).toHaveText("None");
});

test("cutting the sheet of a large map anew refuses a bad size at once, and asks about the cells", async ({ app, page }) => {
  await filledMap(app, 1024);
  await app.show("blue");
  await hurryClock(page);
  await app.type("Tile width", 2 * TILE);
  await expect(app.inspector.getByRole("alert").filter({ hasText: "No whole tile" })).toBeVisible();
  await app.type("Tile width", TILE / 2);
  await expect(app.dialog).toContainText("1048576 cells of the map");
  await app.button("Cut", app.dialog).click();
  await lastStep(app, /Cut sheet/);
  await expect(app.field("Tile width")).toHaveValue(String(TILE / 2));
});

test("a width and a height that are typed one after the other both hold, though the first is still at work", async ({ app, page }) => {
  await filledMap(app, 4096);
  await app.open(file("red.png", png(TILE, TILE, () => [255, 0, 0, 255])));
  await app.field("Tile width").fill("16");
  for (const key of ["Tab", "8", "Tab"]) await page.keyboard.press(key);
  await expect(app.field("Tile width")).toHaveValue("16", { timeout: 60_000 });
  await app.idle();
  await expect(app.field("Tile height")).toHaveValue("8");
  await expect(app.field("Tile width")).toHaveValue("16");
});

test("a field that is changed while other work is under way waits for it, and both edits are made", async ({ app }) => {
  await filledMap(app, 4096);
  await app.show("blue");
  await app.field("Collision").selectOption({ label: "Whole tile" });
  await app.field("Tileset name").evaluate((field) => Object.assign(field, { value: "Sea" }).dispatchEvent(new Event("change")));
  await lastStep(app, /name/i);
  await expect(app.field("Tileset name")).toHaveValue("Sea");
  await expect(app.field("Collision").locator(":checked")).toHaveText("Whole tile");
});

/** Whether the page would ask before it is left, before a field gets a value and right after. */
const asksAround = (field, value) =>
  field.evaluate((field, value) => {
    const asks = () => !window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
    const before = asks();
    Object.assign(field, { value }).dispatchEvent(new Event("change"));
    return [before, asks()];
  }, value);

test("the page asks before it is left while a long edit is under way", async ({ app, page }) => {
  await filledMap(app, 1024);
  await app.show("blue");
  await app.saved();
  await hurryClock(page);
  const value = await app.field("Collision").getByRole("option", { name: "Whole tile" }).getAttribute("value");
  expect(await asksAround(app.field("Collision"), value)).toEqual([false, true]);
  await expect(page.locator(".waiting")).toBeVisible();
});

test("the page asks before it is left while a field's value waits for a search", async ({ app, page }) => {
  await filledMap(app, 4096);
  await app.show("blue");
  await page.getByText("Saved in this browser").waitFor({ timeout: 60_000 });
  await hurryClock(page);
  await app.menu("Find unused tiles", "More tile actions");
  expect(await asksAround(app.field("Tileset name"), "Sea")).toEqual([false, true]);
});

test("a map of thousands of objects is edited, saved and read again whole", async ({ app, page }) => {
  const objects = Array.from({ length: 9000 }, (_, at) => ({ id: at + 1, x: 5 * (at % 100), y: 5 * Math.floor(at / 100), width: 4, height: 4 }));
  const map = { type: "map", orientation: "orthogonal", width: 16, height: 16, tilewidth: 32, tileheight: 32, layers: [{ type: "objectgroup", name: "Things", objects }] };
  await app.open(file("crowd.tmj", JSON.stringify(map)));
  await app.button(/^Things/, app.inspector).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("ArrowRight");
  await lastStep(app, /Move objects/);
  await app.saved();
  await page.reload();
  await app.button(/^Things/, app.inspector).click();
  await page.keyboard.press("Control+a");
  await expect(app.inspector).toContainText(/9,?000 objects/);
});

test("a code on a large map is found when it is to be deleted", async ({ app, page }) => {
  await filledMap(app, 512);
  await newCode(app, "door", "Door");
  await page.keyboard.press("1");
  await app.stroke(TILE, [[256, 256]]);
  await hurryClock(page);
  await app.menu("Delete", "Actions for Door");
  await expect(app.dialog).toContainText("cell (256, 256)");
  await page.keyboard.press("Escape");
  await app.button("Undo").click();
  await app.menu("Delete", "Actions for Door");
  await lastStep(app, /Delete code/);
});

test("a world that is laid out in slices is whole, and follows the deleting of a map", async ({ app, page }) => {
  await app.open(corpus("real/mv"));
  await hurryClock(page);
  await app.button("World view").click();
  await expect(app.inspector).toContainText(/11 maps, joined by \d+ doors/);
  await app.tree.locator(".maps [aria-haspopup]").last().click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(app.inspector).toContainText(/10 maps, joined by \d+ doors/);
});

test("a large sheet is shown and downloaded whole, also after a reload", async ({ app, page }) => {
  const sheet = png(2048, 1024, (x, y) => (y < 992 ? [x % 256, y % 256, 9, 255] : BLUE));
  await app.open(file("large.png", sheet));
  await app.type("Tile width", 32);
  await app.type("Tile height", 32);
  await app.saved();
  for (const step of [() => hurryClock(page), () => page.reload()]) {
    await step();
    await expect.poll(async () => count(decode(await app.field("Tile page").screenshot()), BLUE)).toBeGreaterThan(1000);
    expect(decode(await app.download()).data.equals(decode(sheet).data)).toBe(true);
  }
});

test("a dialog that is opened while a picture is being made stays open when that is downloaded", async ({ app, page }) => {
  await app.open(file("large.png", png(2048, 1024, (x, y) => [x % 256, y % 256, 9, 255])));
  await hurryClock(page);
  const download = page.waitForEvent("download");
  await page.evaluate(() => ["button[title^='Download PNG']", "[aria-label='New map']"].forEach((it) => document.querySelector(it).click()));
  await download;
  await expect(app.dialog).toContainText("New map");
});

const ACCENT = [62, 230, 180, 255];

/** In rows of fifty, in the left half of a map. */
function openPoints(app, length) {
  const object = (_, at) => ({ id: at + 1, point: true, x: 20 * (at % 50), y: 20 * Math.floor(at / 50) });
  const layers = [{ type: "objectgroup", name: "Things", color: "#0000ff", objects: Array.from({ length }, object) }];
  return app.open(file("many.tmj", JSON.stringify({ type: "map", orientation: "orthogonal", width: 64, height: 32, tilewidth: 32, tileheight: 32, layers })));
}

async function partOfStage(app, [left, top], [right, bottom]) {
  const [[x, y], [end, foot]] = [await app.onStage(left, top), await app.onStage(right, bottom)];
  return decode(await app.page.screenshot({ clip: { x, y, width: end - x, height: foot - y } }));
}

test("thousands of objects in view are dots, where they lie", async ({ app }) => {
  await openPoints(app, 2000);
  const dotsIn = async (left, right) => count(await partOfStage(app, [left, -10], [right, 1024]), BLUE) / 9;
  expect([await dotsIn(-10, 1024), await dotsIn(1024, 2048)]).toEqual([2000, 0]);
});

test("all of thousands of selected objects show as selected, the last as well as the first", async ({ app, page }) => {
  await openPoints(app, 2000);
  await app.button(/^Things/, app.inspector).click();
  await page.keyboard.press("Control+a");
  await app.idle();
  for (const top of [90, 670]) expect(count(await partOfStage(app, [90, top], [290, top + 80]), ACCENT) / 9).toBe(40);
});

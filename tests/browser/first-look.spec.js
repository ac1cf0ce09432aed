// A game of many maps shows its first while the others are opened, and a large tileset its first page.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpus, expect, file, test } from "./support/app.js";
import { colourOf, decode, numberedTst } from "./support/pictures.js";
import { count } from "./support/screen.js";

/** Keeps the opening of a whole game from its worker until `window.goOn()`. */
function holdBack() {
  const [{ postMessage }, allowed] = [Worker.prototype, new Promise((resolve) => (window.goOn = resolve))];
  Worker.prototype.postMessage = function (message, transfer) {
    if (message.request?.is_first_map === false) allowed.then(() => postMessage.call(this, message, transfer));
    else postMessage.call(this, message, transfer);
  };
}

const cameraOf = async (canvas) => JSON.parse(await canvas.getAttribute("data-camera"));

async function dropHeld(app) {
  await app.page.evaluate(holdBack);
  await app.drop(corpus("real/mz"));
  await expect(app.page.getByRole("heading", { name: "house_alph" })).toBeVisible({ timeout: 30_000 });
  return app.field("The first map");
}

test("the first map is drawn and can be zoomed, and the game then opens at that view", async ({ app, page }) => {
  const canvas = await dropHeld(app);
  const colours = async () => new Set(new Uint32Array(Uint8Array.from(decode(await canvas.screenshot()).data).buffer)).size;
  await expect.poll(colours).toBeGreaterThan(500);
  const fitted = await cameraOf(canvas);
  await canvas.hover({ position: { x: 200, y: 100 } });
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await cameraOf(canvas)).zoom).toBeGreaterThan(fitted.zoom);
  const { zoom } = await cameraOf(canvas);

  await page.evaluate(() => window.goOn());
  await app.idle();
  await app.expectTab("house_alph");
  await expect(app.tree.locator(".maps > li")).toHaveCount(167);
  expect((await cameraOf(app.field("Map canvas"))).zoom).toBe(zoom);
  await expect(app.button("Undo")).toBeDisabled();
});

test("Cancel returns to the welcome screen, and nothing of the first map is kept", async ({ app, page }) => {
  await dropHeld(app);
  await app.button("Cancel").click();
  await expect(app.button("Try the sample")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);
  await page.reload();
  await expect(app.button("Try the sample")).toBeVisible();
  await expect(page.locator(".recent li")).toHaveCount(0);
});

test("a folder that is still being listed can be cancelled, and the next drop opens", async ({ app, page }) => {
  await page.evaluate(() => {
    const { webkitGetAsEntry } = DataTransferItem.prototype;
    DataTransferItem.prototype.webkitGetAsEntry = () => {
      Object.assign(DataTransferItem.prototype, { webkitGetAsEntry });
      return { isDirectory: true, createReader: () => ({ readEntries() {} }) };
    };
  });
  await app.drop(corpus("real/mz"));
  await app.button("Cancel").click();
  await expect(page.getByText("Cancelled. Nothing was changed.")).toBeVisible();
  await app.open(corpus("real/rpg-toolkit/Tiles/default.tst"));
  await app.expectTab("default");
});

test("a damaged first map is reported once, and the others open", async ({ app }) => {
  const [game, data] = [test.info().outputPath("game"), join(corpus("real/mz"), "data")];
  mkdirSync(join(game, "data"), { recursive: true });
  for (const name of readdirSync(data)) writeFileSync(join(game, "data", name), name === "Map001.json" ? "{" : readFileSync(join(data, name)));
  await app.open(game);
  await expect(app.tree.locator(".maps > li")).toHaveCount(166);
  await expect(app.messages.getByText(/Map001\.json/)).toHaveCount(1);
});

/** Drops a tileset of 11,000 tiles, and keeps all but the start of it from being read until `window.goOn()`. */
async function dropHeldTileset(app) {
  await app.page.evaluate(() => {
    const [{ stream }, allowed] = [Blob.prototype, new Promise((resolve) => (window.goOn = resolve))];
    File.prototype.stream = function () {
      const reader = stream.call(this).getReader({ mode: "byob" });
      return { getReader: () => ({ read: (buffer) => allowed.then(() => reader.read(buffer)) }) };
    };
  });
  await app.drop(file("many.tst", numberedTst(11_000)));
  await expect(app.page.getByRole("heading", { name: "many" })).toBeVisible();
  return app.field("The first page");
}

test("a large tileset's first page is drawn before the rest is read, and then all of it opens", async ({ app, page }) => {
  const canvas = await dropHeldTileset(app);
  const shown = async (number) => count(decode(await canvas.screenshot()), colourOf(number));
  await expect.poll(() => shown(180)).toBeGreaterThan(500);
  expect(await shown(1)).toBeGreaterThan(500);
  const fitted = await cameraOf(canvas);
  await canvas.hover();
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await cameraOf(canvas)).zoom).toBeGreaterThan(fitted.zoom);
  const { zoom } = await cameraOf(canvas);

  await page.evaluate(() => window.goOn());
  await app.expectTab("many");
  await expect(app.tree).toContainText(/11,?000/);
  expect((await cameraOf(app.field("Tile page"))).zoom).toBe(zoom);
  await expect(page.getByText(/whole tile/)).toHaveCount(0);
});

test("Cancel keeps nothing of a tileset's first page", async ({ app, page }) => {
  await dropHeldTileset(app);
  await app.button("Cancel").click();
  await expect(app.button("Try the sample")).toBeVisible();
  await page.reload();
  await expect(app.button("Try the sample")).toBeVisible();
  await expect(page.locator(".recent li")).toHaveCount(0);
});

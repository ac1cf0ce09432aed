// Work that takes a while shows its progress, and can be cancelled.

import { zipSync } from "fflate";
import { corpus, expect, file, test } from "./support/app.js";
import { hurryClock } from "./support/clock.js";
import { BLUE, TILE, filledMap, newMap } from "./support/maps.js";
import { decode, numberedTst, png } from "./support/pictures.js";
import { count } from "./support/screen.js";

test("a long fill is cancelled without a trace, and is one step when it runs to its end", async ({ app, page }) => {
  await app.open(file("blue.png", png(TILE, TILE, () => BLUE)));
  await app.button("New map").click();
  await app.submit({ Columns: 4096, Rows: 4096 }, "Create");
  await app.pick(1, [0, 0]);
  await app.button("Fill").click();
  const lastStep = await app.button("Undo").getAttribute("title");

  await app.stroke(TILE, [[2048, 2048]]);
  await expect(app.field("Progress")).toHaveAttribute("value", /^0\./);
  await app.button("Cancel").click();
  await expect(page.getByText("Cancelled. Nothing was changed.")).toBeVisible();
  await expect(app.button("Undo")).toHaveAttribute("title", lastStep);

  await app.stroke(TILE, [[2048, 2048]]);
  await expect(app.button("Undo")).toHaveAttribute("title", /fill/i, { timeout: 60_000 });
  await app.button("Undo").click();
  await expect(app.button("Undo")).toHaveAttribute("title", lastStep);
});

test("deleting a tileset that fills a large map counts its cells, can be cancelled, and is one step", async ({ app, page }) => {
  await filledMap(app, 4096);
  const remove = async () => {
    await app.menu("Delete", "Actions for blue");
    await expect(app.dialog).toContainText("16777216 cells of the map");
    await app.button("Delete", app.dialog).click();
  };
  await remove();
  await page.keyboard.press("Escape");
  await expect(page.getByText("Cancelled. Nothing was changed.")).toBeVisible();
  await expect(app.button("Undo")).toHaveAttribute("title", /fill/i);

  await remove();
  await expect(app.tree.getByTitle("blue", { exact: true })).toHaveCount(0, { timeout: 60_000 });
  await app.button("Undo").click();
  await app.menu("Delete", "Actions for blue");
  await expect(app.dialog).toContainText("16777216 cells of the map");
});

test("the dialogs of a large map open at once, and fill in its preview and its size", async ({ app, page }) => {
  await filledMap(app, 1024);
  await hurryClock(page);
  await page.evaluate(() => {
    const note = () => (window.firstTexts ??= new Set()).add(/Drawing…|Measuring…/.exec(document.body.textContent)?.[0]);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await app.button("Export…").click();
  const isAllBlue = (canvas) => canvas.width > 1 && new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer).every((pixel) => pixel === 0xffff0000);
  await expect.poll(() => app.field("Preview", app.dialog).evaluate(isAllBlue)).toBe(true);
  await page.keyboard.press("Escape");
  await app.menu("Project properties…");
  await expect(app.dialog).toContainText(/In this browser's storage\s*[\d.]+ MB/);
  expect(await page.evaluate(() => [...window.firstTexts].filter(Boolean))).toEqual(["Drawing…", "Measuring…"]);
});

test("an export that is cancelled while the project is copied stops there", async ({ app, page }) => {
  await filledMap(app, 4096);
  await page.getByText("Saved in this browser").waitFor({ timeout: 60_000 });
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.tasks = 0;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.request) window.tasks++;
      postMessage.call(this, message, ...rest);
    };
    const cancel = () => document.querySelector("dialog[aria-label=Exporting][open] footer button")?.click();
    window.canceller = new MutationObserver(cancel);
    window.canceller.observe(document.body, { childList: true, subtree: true });
  });
  await page.keyboard.press("Control+s");
  await page.evaluate(() => window.canceller.disconnect());
  await app.download(() => page.keyboard.press("Control+s"));
  expect(await page.evaluate(() => window.tasks)).toBe(1);
});

test("a page of thousands of tiles fills whole, and again after zooming", async ({ app, page }) => {
  const colour = (x, y) => [4 * Math.floor(x / 32), 4 * Math.floor(y / 32), 200, 255];
  await app.open(file("many.png", png(2048, 2048, colour)));
  await app.type("Tile width", 32);
  await app.type("Tile height", 32);
  await app.button("Sheet").click();
  const tilesShown = async () => {
    const { data } = decode(await app.field("Tile page").screenshot());
    const ours = new Uint32Array(new Uint8Array(data).buffer).filter((pixel) => (pixel & 0xffff0303) >>> 0 === 0xffc80000);
    return new Set(ours).size;
  };
  // The first tile is under the outline of the selection.
  await expect.poll(tilesShown).toBeGreaterThanOrEqual(4090);
  await app.field("Tile page").press("-");
  await page.mouse.move(0, 0);
  await expect.poll(tilesShown).toBeGreaterThanOrEqual(4090);
});

test("a map of hundreds of pages shows edits and follows the camera", async ({ app, page }) => {
  await filledMap(app, 2048);
  const blueShare = async () => {
    const [[left, top], [right, bottom]] = [await app.onStage(0, 0), await app.onStage(2048 * TILE, 2048 * TILE)];
    return count(decode(await app.field("Map canvas").screenshot()), BLUE) / ((right - left) * (bottom - top));
  };
  const poll = () => expect.poll(blueShare, { timeout: 30_000 });

  await poll().toBeCloseTo(1, 1);
  await page.keyboard.press("-");
  await poll().toBeCloseTo(1, 1);
  await app.button("Undo").click();
  await poll().toBe(0);
});

test("Escape ends the opening of a game, and what was open stays", async ({ app, page }) => {
  await newMap(app);
  await app.drop(corpus("real/mz"));
  await app.field("Progress").waitFor();
  await page.keyboard.press("Escape");
  await expect(page.getByText("Cancelled. Nothing was changed.")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);
  await app.expectTab("Field");
  await expect(app.tree.getByRole("button", { name: / \d{3} · / })).toHaveCount(0);
});

for (const [kind, setUp] of [["one buffer", () => {}], ["fresh buffers, where the browser cannot reuse one", () => delete window.ReadableStreamBYOBReader]]) {
  test(`a file of many pieces arrives whole through ${kind}`, async ({ app, page }) => {
    const bytes = numberedTst(2000);
    await page.evaluate(setUp);
    await app.open(file("large.tst", bytes));
    expect((await app.export({ Format: "RPG Toolkit (.tst, .iso)" })).equals(bytes)).toBe(true);
  });
}

test("a thumbnail follows an edit by itself, even while the animations are paused", async ({ app, page }) => {
  await filledMap(app, 8);
  const shown = async () => {
    const address = await app.tree.locator(".thumbnail").getAttribute("src");
    return address && count(decode(Buffer.from(address.split(",")[1], "base64")), BLUE);
  };
  await expect.poll(shown).toBe(60 * 60);
  await page.keyboard.press("k");
  await expect(app.button("Play animations")).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect.poll(shown).toBe(0);
});

test("a long list of maps fills whole and in order, and draws thumbnails as they come into view", async ({ app }) => {
  await app.open(corpus("real/mz"));
  const [rows, search] = [app.tree.locator(".maps > li"), app.field("Find a map")];
  const names = await rows.allTextContents();
  expect(names).toHaveLength(167);
  await search.fill("100");
  await expect(rows).toHaveCount(1);
  await search.fill("");
  await expect(rows).toHaveText(names);

  const isDrawn = (row) => row.locator("img").evaluate((image) => image.naturalWidth > 0);
  await expect.poll(() => isDrawn(rows.first())).toBe(true);
  expect(await isDrawn(rows.nth(120))).toBe(false);
  await rows.nth(120).scrollIntoViewIfNeeded();
  await expect.poll(() => isDrawn(rows.nth(120))).toBe(true);
});

test("hundreds of tilesets are listed a part at a time", async ({ app }) => {
  await app.open(file("many.zip", zipSync(Object.fromEntries(Array.from({ length: 230 }, (_, at) => [`set ${at}.tst`, numberedTst(at + 1)])))));
  const rows = app.tree.locator(".tilesets > li");
  await expect(rows).toHaveCount(200);
  await app.button("Show 30 more").click();
  await expect(rows).toHaveCount(230);
  await app.show("set 229");
  await app.expectTab("set 229");
});

test("removing the first of many properties never shortens the list by more than that one", async ({ app, page }) => {
  const properties = Array.from({ length: 60 }, (_, at) => `<property name="p${at + 10}" value="x"/>`).join("");
  const layer = `<layer name="Ground" width="1" height="1"><data encoding="csv">0</data></layer>`;
  await app.open(file("many.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><properties>${properties}</properties>${layer}</map>`));
  await app.inspector.locator("summary").getByText("Map", { exact: true }).click();
  const lengths = await app.button("Actions for p10").evaluateHandle((button) => {
    const [list, seen] = [button.closest("ul"), []];
    new MutationObserver(() => seen.push(list.children.length)).observe(list, { childList: true });
    return seen;
  });
  await app.menu("Remove", "Actions for p10");
  await app.idle();
  expect(await page.evaluate((seen) => seen, lengths)).toEqual([59]);
});

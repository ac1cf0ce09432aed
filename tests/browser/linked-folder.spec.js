// Saving in place, taking other programs' changes, and exporting again.

import { execFileSync } from "node:child_process";
import { corpus, expect, file, test, unzip } from "./support/app.js";
import { pickedFolder } from "./support/folders.js";
import { decode, expectSame, numberedSheet, pixel, png } from "./support/pictures.js";

const level = (cells) => `<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="32" tileheight="32">
  <tileset firstgid="1" source="../ground.tsx"/>
  <layer id="1" name="Floor" width="2" height="2"><data encoding="csv">${cells}</data></layer></map>`;

const PROJECT = {
  "game.tiled-project": "{}",
  "ground.tsx": '<tileset name="ground" tilewidth="32" tileheight="32"><image source="art/ground.png"/></tileset>',
  "art/ground.png": numberedSheet(2, 2, 32),
  "maps/level.tmx": level("1,2,3,4"),
  "maps/other.tmx": level("4,4,4,4"),
};

const said = (app, words) => expect(app.page.locator(".toast")).toContainText(words);
const corner = async (app) => pixel(decode(await app.download()), 16, 16);
const changed = (before, after) => Object.keys(after).filter((path) => before[path]?.time !== after[path].time);

async function openProject(app) {
  const folder = await pickedFolder(app.page, "game", PROJECT);
  await app.button("Open folder").click();
  await app.show("level");
  return folder;
}

async function erase(app, cell) {
  await app.button("Eraser").click();
  await app.stroke(32, [cell]);
}

test("a Tiled folder is opened, edited, saved with Ctrl+S and drawn by Tiled, and its changed sheet comes back", async ({ app, page }) => {
  const folder = await openProject(app);
  await expect(page.locator(".status")).toContainText(/The browser may delete it\..*game/);
  const before = await folder.read();
  await erase(app, [1, 1]);
  await page.keyboard.press("Control+s");
  await expect(app.dialog.getByRole("listitem")).toHaveText(["maps/level.tmxreplaced"]);
  await app.button("Save", app.dialog).click();
  await said(app, "Saved level.tmx into “game”.");
  const after = await folder.read();
  expect(changed(before, after)).toEqual(["maps/level.tmx"]);

  const copies = Object.fromEntries(Object.entries(after).map(([path, { bytes }]) => [path, file(`game/${path}`, bytes)]));
  const drawn = test.info().outputPath("drawn.png");
  execFileSync(corpus("../tools/tmxrasterizer"), ["--no-smoothing", copies["maps/level.tmx"], drawn], { env: { ...process.env, QT_QPA_PLATFORM: "offscreen" } });
  expect(pixel(decode(drawn), 48, 48)[3]).toBe(0);
  expectSame(await app.download(), drawn);

  const old = await corner(app);
  await folder.write("art/ground.png", png(64, 64, () => [9, 200, 30, 255]));
  await said(app, "Reloaded ground.png");
  expect(await corner(app)).toEqual([9, 200, 30, 255]);
  await app.button("Undo").click();
  expect(await corner(app)).toEqual(old);
  await app.button("Redo").click();

  // The link and the agreement outlast a reload.
  await app.saved();
  await page.reload();
  await app.field("Map canvas").waitFor();
  const reloaded = await folder.read();
  await erase(app, [1, 0]);
  await page.keyboard.press("Control+s");
  await said(app, "Saved level.tmx into “game”.");
  expect(changed(reloaded, await folder.read())).toEqual(["maps/level.tmx"]);
});

test("a map that changed here and in the folder is neither reloaded nor overwritten without a question", async ({ app, page }) => {
  const folder = await openProject(app);
  await erase(app, [0, 0]);
  await folder.write("maps/level.tmx", level("3,3,3,3"));
  await app.button("Keep mine", app.dialog).click();
  expect((await corner(app))[3]).toBe(0);
  await page.keyboard.press("Control+s");
  await expect(app.button("Overwrite 1 file", app.dialog)).toBeVisible();
  await app.button("Take the folder's version", app.dialog).click();
  await said(app, "Reloaded level.tmx");
  expect(await corner(app)).toEqual(pixel(decode(PROJECT["art/ground.png"]), 16, 48));
  expect(String((await folder.read())["maps/level.tmx"].bytes)).toBe(level("3,3,3,3"));
});

test("saving asks before it overwrites a file whose reload was undone, but not after a redo", async ({ app, page }) => {
  const folder = await openProject(app);
  await erase(app, [0, 0]);
  await page.keyboard.press("Control+s");
  await app.button("Save", app.dialog).click();
  await said(app, "Saved level.tmx");
  await folder.write("maps/level.tmx", level("3,3,3,3"));
  await said(app, "Reloaded level.tmx");
  await app.button("Undo").click();
  await page.keyboard.press("Control+s");
  await expect(app.button("Overwrite 1 file", app.dialog)).toBeVisible();
  await app.button("Cancel", app.dialog).click();
  await app.button("Redo").click();
  await erase(app, [1, 1]);
  await page.keyboard.press("Control+s");
  await said(app, "Saved level.tmx");
  expect(String((await folder.read())["maps/level.tmx"].bytes)).toMatch(/3,3,\s*3,0/);
});

test("a map that is deleted from the folder is told of, and comes back with the next edit", async ({ app, page }) => {
  const folder = await openProject(app);
  await folder.remove("maps/level.tmx");
  await said(app, "level.tmx: it is no longer in the folder");
  await erase(app, [0, 0]);
  await page.keyboard.press("Control+s");
  await app.button("Save", app.dialog).click();
  await said(app, "Saved level.tmx");
  expect(String((await folder.read())["maps/level.tmx"].bytes)).toMatch(/0,2,\s*3,4/);
});

test("a dropped map replaces the open one of its name, as one undo step", async ({ app }) => {
  await app.open(...Object.entries(PROJECT).map(([path, contents]) => file(`first/${path}`, contents)));
  await app.show("level");
  const old = await corner(app);
  await app.drop(file("level.tmx", level("4,3,2,1")));
  await app.button("Replace map", app.dialog).click();
  await said(app, "Replaced");
  await expect(app.tree.getByTitle("level", { exact: true })).toHaveCount(1);
  expect(await corner(app)).toEqual(pixel(decode(PROJECT["art/ground.png"]), 48, 48));
  await app.button("Undo").click();
  expect(await corner(app)).toEqual(old);
});

test("one key exports again, as a download or into a folder, and the dialog remembers its choices", async ({ app, page }) => {
  await app.open(...Object.entries(PROJECT).map(([path, contents]) => file(`first/${path}`, contents)));
  await app.show("level");
  const first = await app.export({ Format: "Tiled (.tmx, .tsx)", "As JSON (.tmj, .tsj)": true });
  await app.saved();
  await page.reload();
  await app.field("Map canvas").waitFor();
  expect(unzip(await app.download(() => page.keyboard.press("Control+Shift+E")))).toEqual(unzip(first));

  const folder = await pickedFolder(page, "out");
  await app.button("Export…").click();
  await expect(app.field("As JSON (.tmj, .tsj)")).toBeChecked();
  await app.button("Export to a folder…").click();
  await said(app, "files into “out”.");
  const before = await folder.read();
  expect(Object.keys(before).sort()).toEqual(Object.keys(unzip(first)).sort());
  await erase(app, [0, 0]);
  await page.keyboard.press("Control+s");
  await said(app, "Exported level.tmj into “out”.");
  expect(changed(before, await folder.read())).toEqual(["level.tmj"]);
});

test("the status line still asks for Ctrl+S after the page is loaded again", async ({ app, page }) => {
  await openProject(app);
  const hint = page.locator(".status .linked");
  const loadAgain = async () => {
    await app.saved();
    await page.reload();
    await app.field("Map canvas").waitFor();
    await expect(hint).toContainText("game");
  };
  await loadAgain();
  await expect(hint).not.toContainText("Ctrl+S");
  await erase(app, [0, 0]);
  await expect(hint).toContainText("Ctrl+S to save");
  await loadAgain();
  await expect(hint).toContainText("Ctrl+S to save");
});

test("what was said of a broken or absent file goes once that is mended", async ({ app }) => {
  const folder = await openProject(app);
  await folder.write("maps/level.tmx", "");
  await expect(app.messages).toContainText("level.tmx");
  await folder.remove("maps/other.tmx");
  await expect(app.messages).toContainText("other.tmx");
  await folder.write("maps/level.tmx", level("3,3,3,3"));
  await folder.write("maps/other.tmx", PROJECT["maps/other.tmx"]);
  await expect(app.button(/^\d+ messages?$/)).toBeHidden();
});

// Opening folders, dropped or picked, also damaged and cancelled ones.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { corpus, expect, file, test } from "./support/app.js";
import { expectSame, numberedTst, png } from "./support/pictures.js";

test("a folder's tilesets are in the order of their names", async ({ app }) => {
  const names = Array.from({ length: 12 }, (_, number) => `t${number}`);
  await app.open(dirname(names.toReversed().map((name) => file(`many/${name}.tst`, numberedTst(1)))[0]));
  await expect(app.tree.locator("[data-tileset] .lines > span")).toHaveText(names);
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

/** Picks a folder as in the browsers that cannot link one. */
async function choose(app, press, folder) {
  await app.page.evaluate(() => delete window.showDirectoryPicker);
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), press()]);
  await chooser.setFiles(folder);
}

test("“Open folder” opens a game from its subfolders, and the menu's adds another to it", async ({ app }) => {
  await choose(app, () => app.button("Open folder").click(), corpus("real/vx-ace"));
  await expect(app.field("Map canvas")).toBeVisible();
  await app.button("Tiles only").click();
  expectSame(await app.download(), corpus("expected/vx-ace/Map005.png"), 2);

  const maps = app.tree.locator("section", { hasText: "Maps" }).getByRole("button", { name: /^Actions/ });
  const before = await maps.count();
  await choose(app, () => app.menu("Open folder…"), corpus("real/rpg-toolkit"));
  await app.show("start");
  expectSame(await app.export({ "Leave out the background colour": true }), corpus("expected/rpg-toolkit/start.png"));
  await expect(maps).toHaveCount(before + 3);
});

test("the picker takes archives of every kind, and a drop takes a game inside its program", async ({ app, page }) => {
  const packages = ["lzma2.7z", "ppmd.zip", "zstd.zip", "bzip2.zip", "xz.zip", "lh7.lzh"].map((name) => `tests/fixtures/packages/${name}`);
  await page.getByLabel("Files to open").setInputFiles(packages);
  await expect(app.tree.locator("[data-tileset]")).toHaveCount(packages.length);
  for (const [name, size] of [["mv-game-inside-its-exe", "5×4"], ["rm2k-game-disk-lzh", "20×15"]]) {
    await app.open(corpus(`reported/${name}/in`));
    await expect(app.tree.getByText(size)).toBeVisible();
  }
});

test("listed pictures that prove damaged are named when they are shown, and by an export", async ({ app }) => {
  const sound = png(1024, 1024, (x, y) => [x & 255, y & 255, 0, 255]);
  const damaged = Buffer.from(sound).fill(255, sound.length >> 1, (sound.length >> 1) + 16);
  for (let number = 0; number < 9; number++) file(`game/art/sprite ${number}.png`, [4, 5, 6].includes(number) ? damaged : sound);
  const level = '<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32"><objectgroup/></map>';
  await app.open(dirname(file("game/level.tmx", level)));
  await app.show("sprite 3");
  await app.expectNoWarning();
  await app.show("sprite 4");
  await expect(await app.openMessages()).toContainText("sprite 4.png: the picture is damaged, so it is drawn blank");
  await expect(app.messages).not.toContainText("sprite 5");

  // These two fall to different workers.
  await app.export({ "What to export": "All tilesets" });
  for (const number of [5, 6]) await expect(await app.openMessages()).toContainText(`sprite ${number}.png: the picture is damaged`);
});

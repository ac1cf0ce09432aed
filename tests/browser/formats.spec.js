// Each format from drop to download.

import { readFileSync } from "node:fs";
import { corpus, expect, file, test, unzip } from "./support/app.js";
import { decode, expectSame, pixel } from "./support/pictures.js";

const bare = { "Leave out the background colour": true };

test("an RPG Toolkit game folder shows its boards", async ({ app, page }) => {
  await app.open(corpus("real/rpg-toolkit"));
  await expect(page.getByLabel("Map canvas")).toBeVisible();
  for (const name of ["out", "out-v22", "start"]) {
    await app.show(name);
    expectSame(await app.export(bare), corpus(`expected/rpg-toolkit/${name}.png`));
  }
});

test("a board's missing tileset is named, and heals when dropped", async ({ app }) => {
  await app.open(corpus("real/rpg-toolkit/Boards/start.brd"));
  await expect(app.messages).toContainText("default.tst");
  await app.open(corpus("real/rpg-toolkit/Tiles/default.tst"));
  await expect(app.tree).not.toContainText("missing");
  await app.show("start");
  expectSame(await app.export(bare), corpus("expected/rpg-toolkit/start.png"));
});

test("the messages keep up with which sheets are missing", async ({ app, page }) => {
  await app.open(corpus("real/vx-ace/Data"));
  const missing = app.messages.getByRole("listitem").filter({ hasText: "to fill in the tiles" });
  const [, name] = (await missing.innerText()).match(/sheets: (.*?\.png)/);
  const sheet = corpus(`real/vx-ace/Graphics/Tilesets/${name}`);
  await app.open(sheet);
  await expect(missing).toContainText("are missing");
  await expect(missing).not.toContainText(name);
  await page.keyboard.press("Control+z");
  await expect(missing).toContainText(name);
  await page.keyboard.press("Control+y");

  await app.open(sheet);
  await expect(app.messages).toContainText(`${name}: it is open already`);
  await app.saved();
  await page.reload();
  await app.button("1 message").click();
  await expect(missing).toContainText("are missing");
  await app.open(corpus("real/vx-ace/Graphics/Tilesets"));
  await expect(missing).toHaveCount(0);
  const pictures = app.messages.getByRole("listitem").filter({ hasText: "to fill in the pictures" });
  await expect(pictures).toHaveText(/Dragoon.png.* and tower_back.png are missing/);
  await expect(pictures).not.toContainText(name);
});

test("both damaged files open with a warning", async ({ app }) => {
  await app.open(corpus("real/rpg-toolkit-damaged"));
  await expect(await app.openMessages()).toContainText(/cut-short\.tst: [^.]*ends/);
  await expect(app.messages).toContainText(/odd-ending\.brd: [^.]*ends/);
});

test("an M3 tile shows its attributes and saves byte for byte", async ({ app }) => {
  await app.open(corpus("generated/m3/water.tile"), corpus("generated/m3/water.png"));
  expectSame(await app.download(), corpus("expected/m3/water.png"));
  await expect(app.field("Battle frequency")).toHaveValue(/\d/);
  const saved = unzip(await app.export({ Format: "M3 (.tile)" }));
  const tile = Object.entries(saved).find(([name]) => name.endsWith("water.tile"))[1];
  expect(tile.equals(readFileSync(corpus("generated/m3/water.tile")))).toBe(true);
});

for (const order of ["key-first", "size-first"]) {
  test(`a ${order} Game Map Editor map matches, also after a trip through TaT`, async ({ app }) => {
    await app.open(corpus(`generated/game-map-editor/${order}`));
    expectSame(await app.download(), corpus("expected/game-map-editor/town.png"));
    await app.button("Export…").click();
    await app.fill({ Format: "TaT project (.zip)" });
    await expect(app.dialog).toContainText("What this format cannot carry");
    const saved = file("town.zip", await app.download(() => app.submit({}, "Download")));
    await app.menu("Close project");
    await app.open(saved);
    expectSame(await app.export(bare), corpus("expected/game-map-editor/town.png"));
  });
}

test("a TaT project matches at two times", async ({ app }) => {
  await app.open(corpus("generated/tat/sample.zip"));
  await app.show("level 1");
  expectSame(await app.export(bare), corpus("expected/tat/level 1.png"), 2);
  expectSame(await app.export({ "Time (ms)": 150 }), corpus("expected/tat/level 1 at 150 ms.png"), 2);
});

test("a VX Ace project's map matches, and comes back from Tiled's files", async ({ app }) => {
  await app.open(corpus("real/vx-ace"));
  await app.button("Tiles only").click();
  const picture = await app.download();
  expect(picture.name).toBe("Arianne's house.png");
  expectSame(picture, corpus("expected/vx-ace/Map005.png"), 2);
  const tiled = file("tiled.zip", await app.export({ Format: "Tiled (.tmx, .tsx)", "What to export": "This map" }));
  await app.menu("Close project");
  await app.open(tiled);
  expectSame(await app.download(), corpus("expected/vx-ace/Map005.png"), 2);
});

test("an MV project with every tile matches", async ({ app }) => {
  await app.open(corpus("generated/rpg-maker-every-tile"));
  expectSame(await app.export({ "Time (ms)": 600 }), corpus("expected/rpg-maker-every-tile/Map001 at 600 ms.png"), 2);
});

for (const name of ["mv-without-sheets", "vx-ace-without-sheets"]) {
  test(`${name} lists the sheets that it lacks`, async ({ app }) => {
    await app.open(corpus(`real/${name}`));
    await expect(app.messages).toContainText(/_A2/);
  });
}

test("a loose sheet's slot is recognised and can be corrected, and an autotile opens to its shapes", async ({ app, page }) => {
  await app.open(corpus("real/vx-ace/Graphics/Tilesets/LD33_A2.png"));
  await expect(app.field("RPG Maker slot").locator(":checked")).toHaveText("A2");
  await expect(app.field("Tile size")).toHaveValue("32");
  await app.button("Show its shapes").click();
  await page.mouse.move(...(await app.onStage(7.5 * 33, 5.5 * 33)));
  await expect(page.getByText("Shape 47")).toBeVisible();
  const minimap = decode(await app.export({ Format: "Minimap PNG", "Pixels a tile": "2×2" }));
  expect(minimap.width * minimap.height).toBe(32 * 48 * 2 * 2);
  await app.field("RPG Maker slot").selectOption({ label: "None: a plain sheet" });
  expectSame(await app.download(), corpus("real/vx-ace/Graphics/Tilesets/LD33_A2.png"));
});

test("flags set by clicking survive a self-describing sheet being redrawn through a canvas", async ({ app, page }) => {
  const address = "https://example.org/sheet.png";
  await app.open(corpus("real/vx-ace/Graphics/Tilesets/LD33_B.png"));
  await app.field("Flags").selectOption({ label: "Ladder" });
  await app.stroke(33, [[2, 1]]);
  await app.inspector.getByText("Tileset", { exact: true }).click();
  await app.type("Update address", address);
  const sheet = await app.export({ Format: "Self-describing sheet" });
  const redraw = async (paint) => {
    const bytes = await page.evaluate(async ([bytes, paint]) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      context.fillStyle = "#010203";
      if (paint) context.fillRect(40, 0, 4, 4);
      return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
    }, [[...sheet], paint]);
    return file(`${paint ? "newer" : "redrawn"}.png`, Buffer.from(bytes));
  };
  await app.menu("Close project");
  await app.open(await redraw(false));
  await app.expectNoWarning();
  await expect(page.getByRole("link", { name: address })).toBeVisible();
  await app.stroke(33, [[2, 1]]);
  await expect(app.field("Ladder")).toBeChecked();

  await app.field("Bush").check();
  await app.drop(await redraw(true));
  await app.button("Replace art").click();
  expect(pixel(decode(await app.download()), 41, 1)).toEqual([1, 2, 3, 255]);
  await app.stroke(33, [[2, 1]]);
  await expect(app.field("Bush")).toBeChecked();
});

test("animations export as APNG, GIF and strips", async ({ app }) => {
  await app.open(corpus("generated/m3"));
  expect((await app.export({ Format: "Animated PNG" })).includes("acTL")).toBe(true);
  expect((await app.export({ Format: "Animated GIF" })).subarray(0, 6).toString()).toBe("GIF89a");
  const names = Object.keys(unzip(await app.export({ Format: "Animation strips and atlas" })));
  expect(names.map((name) => name.split(".").at(-1)).sort()).toEqual(["json", "png"]);
});

test("a .gph tile and a .tan animation open and download", async ({ app }) => {
  const gph = (colour) => `RPGTLKIT TILE\r\n2\r\n0\r\n1\r\n1\r\n1\r\n-1\r\n1023\r\n${colour}\r\n`;
  await app.open(file("red.gph", gph(255)), file("green.gph", gph(65280)));
  await app.show("red");
  const tile = decode(await app.download());
  expect([tile.width, pixel(tile, 0, 0)[3], pixel(tile, 0, 1)]).toEqual([32, 0, [255, 0, 0, 255]]);
  await app.open(file("blink.tan", Buffer.from("RPGTLKIT TILEANIM\0\x02\0\0\0\x04\0\0\0\x02\0\0\0red.gph\0green.gph\0")));
  await expect(app.inspector).toContainText("2 frames, 500 ms");
  const strip = decode(unzip(await app.export({ Format: "Animation strips and atlas" }))["blink.png"]);
  expect([pixel(strip, 5, 5), pixel(strip, 37, 5)]).toEqual([[255, 0, 0, 255], [0, 255, 0, 255]]);
});

test("RPG Toolkit's animations are listed in a table, and download as GIFs", async ({ app }) => {
  await app.open(corpus("real/rpg-toolkit-animations"));
  await app.menu("Table of animated tiles…", "More tile actions");
  await expect(app.dialog.getByRole("columnheader", { name: "Total time" })).toBeVisible();
  const rows = (await app.dialog.getByRole("row").count()) - 1;
  await app.page.keyboard.press("Escape");
  const files = unzip(await app.export({ Format: "Animated GIF", "What to export": "All tilesets" }));
  expect(Object.keys(files).filter((name) => name.endsWith(".gif"))).toHaveLength(rows);
});

test("Export says once what many maps lose alike", async ({ app }) => {
  const level = (sky) => `<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32"><imagelayer><image source="${sky}"/></imagelayer></map>`;
  await app.open(...Array.from({ length: 8 }, (_, number) => file(`level ${number}.tmx`, level(`sky${number}.png`))));
  await app.button("Export…").click();
  await app.fill({ Format: "Godot 4 project", "What to export": "The whole project" });
  await expect(app.dialog.getByRole("listitem").filter({ hasText: "its layer is empty" })).toHaveText([/7 more like this/]);
});

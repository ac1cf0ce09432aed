import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { corpus, expect, file, test, unzip } from "./support/app.js";
import { decode, differences } from "./support/pictures.js";
import { ROOT, serve } from "./support/site.js";

/** Runs in a page that has Phaser, and loads a map as docs/tiled.md says. */
async function showMap(address) {
  const { Phaser } = window;
  const json = await (await fetch(address)).json();
  await new Promise((shown) => {
    const scene = {
      preload() {
        this.load.tilemapTiledJSON("map", address);
        for (const { name, image } of json.tilesets) this.load.image(name, encodeURIComponent(image));
      },
      create() {
        const map = this.make.tilemap({ key: "map" });
        const sets = map.tilesets.map(({ name }) => map.addTilesetImage(name));
        map.layers.forEach(({ alpha, visible }, index) => map.createLayer(index, sets).setAlpha(alpha).setVisible(visible).setTimerPaused(true));
        this.game.events.once("postrender", shown);
      },
    };
    const size = { width: json.width * json.tilewidth, height: json.height * json.tileheight };
    new Phaser.Game({ ...size, type: Phaser.WEBGL, pixelArt: true, backgroundColor: "#000000", audio: { noAudio: true }, scene });
  });
}

function onBlack(picture) {
  const data = picture.data.map((value, at, all) => (at % 4 === 3 ? 255 : Math.round((value * all[at | 3]) / 255)));
  return { ...picture, data };
}

for (const source of ["real/vx-ace", "generated/tat/sample.zip", "real/rpg-toolkit"]) {
  test(`Phaser shows ${source} as Retile does`, async ({ app, browser }) => {
    await app.open(corpus(source));
    const expected = decode(await app.export({ "Leave out the background colour": true }));
    const files = unzip(await app.export({ Format: "Phaser (JSON)", "Edge extrusion": 1 }));
    files["phaser.js"] = readFileSync(join(ROOT, "node_modules/phaser/dist/phaser.min.js"));
    files["index.html"] = '<!doctype html><body style="margin:0"><script src="phaser.js"></script>';
    const paths = Object.entries(files).map(([name, bytes]) => file(`game/${name}`, bytes));
    const site = await serve(dirname(paths[0]));
    const page = await browser.newPage({ viewport: { width: expected.width, height: expected.height } });
    await page.goto(site.url);
    await page.evaluate(showMap, encodeURIComponent(Object.keys(files).find((name) => name.endsWith(".json"))));
    expect(differences(decode(await page.screenshot()), onBlack(expected), 2)).toEqual([]);
    await page.close();
    site.close();
  });
}

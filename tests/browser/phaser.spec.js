import { corpus, expect, test, unzip } from "./support/app.js";
import { inPhaser } from "./support/phaser.js";
import { decode, differences } from "./support/pictures.js";

function onBlack(picture) {
  const data = picture.data.map((value, at, all) => (at % 4 === 3 ? 255 : Math.round((value * all[at | 3]) / 255)));
  return { ...picture, data };
}

for (const source of ["real/vx-ace", "generated/tat/sample.zip", "real/rpg-toolkit"]) {
  test(`Phaser shows ${source} as Retile does`, async ({ app, browser }) => {
    await app.open(corpus(source));
        if (source.includes("vx-ace")) await app.button("Tiles only").click();
    const expected = decode(await app.export({ "Leave out the background colour": true }));
    const files = unzip(await app.export({ Format: "Phaser (JSON)", "Edge extrusion": 1 }));
    expect(differences((await inPhaser(browser, files, expected)).picture, onBlack(expected), 2)).toEqual([]);
  });
}

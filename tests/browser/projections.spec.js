// Painting on maps whose cells are not squares.

import { expect, file, test, unzip } from "./support/app.js";
import { numberedSheet } from "./support/pictures.js";

// Each with two points in the picture, on either side of a slanted edge, and the cells that Tiled has there.
for (const [name, attributes, points] of [
  ["staggered", 'orientation="staggered" staggeraxis="y" staggerindex="odd"', [[54, 42, [1, 2]], [58, 37, [1, 1]]]],
  ["hexagonal", 'orientation="hexagonal" hexsidelength="16" staggeraxis="y" staggerindex="odd"', [[56, 55, [1, 2]], [61, 51, [1, 1]]]],
]) {
  test(`a click on a ${name} map paints the cell under it`, async ({ app }) => {
    const tileset = '<tileset firstgid="1" name="art" tilewidth="32" tileheight="32" tilecount="2" columns="2"><image source="art.png" width="64" height="32"/></tileset>';
    const layer = `<layer name="Ground" width="4" height="4"><data encoding="csv">${Array(16).fill(0)}</data></layer>`;
    const map = `<map ${attributes} width="4" height="4" tilewidth="32" tileheight="32">${tileset}${layer}</map>`;
    await app.open(file("field.tmx", map), file("art.png", numberedSheet(2, 1, 32)));
    const expected = Array(16).fill(0);
    for (const [tile, [x, y, [column, row]]] of points.entries()) {
      await app.pick(2, [tile, 0]);
      await app.stroke(1, [[x, y]]);
      expected[4 * row + column] = tile + 1;
    }
    const written = unzip(await app.export({ Format: "Tiled (.tmx, .tsx)" }))["field.tmx"].toString();
    expect(written).toContain(`orientation="${name}"`);
    expect(/encoding="csv">([^<]*)/.exec(written)[1].split(",").map(Number)).toEqual(expected);
  });
}

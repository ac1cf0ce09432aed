// Images that are added to a tileset and kept whole as structures.

import { expect, file, test } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { colourOf, expectSame, png } from "./support/pictures.js";

test("“Split and make structures” gives tiles, and a structure that paints the image", async ({ app, page }) => {
  const house = (x, y) => colourOf(11 + Math.floor(x / TILE) + 3 * Math.floor(y / TILE));
  await newMap(app);
  await app.show("ground");
  await app.button("Add images…").click();
  await app.drop(file("house.png", png(3 * TILE, 2 * TILE, house)));
  await expect(app.dialog).toContainText("Divisible");
  await app.submit({ "Images of another size": "Split and make structures" }, "Add");
  await expect(page.getByText("14 tiles · 32×32 px")).toBeVisible();

  await app.show("Field");
  await app.button(/^house\s*3×2/, app.tree).click();
  await app.stroke(TILE, [[1, 0]]);
  const expected = png(8 * TILE, 6 * TILE, (x, y) => (x < 3 * TILE && y < 2 * TILE ? house(x, y) : [0, 0, 0, 0]));
  expectSame(await app.download(), expected);
});

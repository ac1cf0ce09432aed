// One action must not quietly spoil another part of the work.

import { dirname } from "node:path";
import { corpus, expect, file, test, unzip } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { colourOf, decode, expectSame, numberedSheet, numberedTst, pixel } from "./support/pictures.js";

test("cutting a sheet anew asks before it empties cells", async ({ app }) => {
  await newMap(app);
  await app.pick(4, [3, 0]);
  await app.stroke(TILE, [[0, 0]]);
  const painted = await app.download();
  await app.show("ground");
  await app.type("Tile width", 64);
  await expect(app.dialog).toContainText("1 cell of the map “Field”");
  await app.button("Cancel").click();
  await expect(app.field("Tile width")).toHaveValue("32");
  await app.show("Field");
  expectSame(await app.download(), painted);
});

test("changing or removing an RPG Maker sheet asks before it empties cells", async ({ app, page }) => {
  await app.open(corpus("real/vx-ace"));
  await app.show("LD33");
  await app.button("A2").click();
  await app.field("RPG Maker slot").selectOption({ label: "A3" });
  await expect(app.dialog).toContainText("of the map “TownB”");
  await app.button("Cancel").click();
  await expect(app.field("RPG Maker slot").locator(":checked")).toHaveText("A2");
  await page.getByText("Mode, note and sheets").click();
  await app.button("Remove sheet B").click();
  await expect(app.dialog).toContainText("of the map “TownB”");
  await expect(app.button("Undo")).toBeDisabled();
  await app.button("Remove").click();
  await expect(app.button("B")).toBeHidden();
});

test("a new map in an RPG Maker project can have shadows, and a preset refuses a map that it could not tell apart", async ({ app, page }) => {
  await app.open(corpus("real/vx-ace"));
  await app.button("New map").click();
  await app.submit({ Name: "Mine" }, "Create");
  await expect(app.button("Shadow")).toBeVisible();
  await app.button("New parallax preset").click();
  await app.button("Add a map").click();
  await page.getByRole("menuitem", { name: "Forest" }).last().click();
  await expect(app.dialog).toContainText("two are called “Forest”");
});

test("undoing a move lets go of the selection", async ({ app, page }) => {
  await newMap(app);
  await app.pick(4, [0, 0], [3, 0]);
  await app.stroke(TILE, [[1, 1]]);
  const painted = await app.download();
  await page.keyboard.press("r");
  await app.stroke(TILE, [[1, 1], [2, 1]]);
  for (const key of ["ArrowRight", "Control+z", "ArrowDown"]) await page.keyboard.press(key);
  expectSame(await app.download(), painted);
});

test("undo under a dialog takes back only the dialog's own steps", async ({ app, page }) => {
  await app.open(file("a.png", numberedSheet(3, 1, 16)));
  await app.button("Animate").click();
  await app.pick(3, [1, 0]);
  await expect(app.dialog).toContainText("2 frames");
  await app.button("Done").focus();
  for (let press = 0; press < 3; press++) await page.keyboard.press("Control+z");
  await expect(app.dialog).toContainText("1 frame,");
  await page.keyboard.press("Control+y");
  await expect(app.dialog).toContainText("2 frames");
});

test("Ctrl+S saves the text that is being typed", async ({ app, page }) => {
  await app.open(file("a.tst", numberedTst(2)));
  await app.field("Name").pressSequentially("Lava");
  const parts = Object.values(unzip(await app.download(() => page.keyboard.press("Control+s"))));
  expect(parts.some((part) => part.includes('"Lava"'))).toBe(true);
});

test("editing keys rest during the walk test, and work after a slider was clicked", async ({ app, page }) => {
  await newMap(app);
  await app.pick(4, [1, 0]);
  await app.stroke(TILE, [[0, 0]]);
  for (const key of ["w", "Control+a", "Delete", "w"]) await page.keyboard.press(key);
  expect(pixel(decode(await app.download()), 0, 0)).toEqual(colourOf(2));
  await app.field("Dim the others").click();
  await page.keyboard.press("e");
  await expect(app.button("Eraser")).toHaveAttribute("aria-pressed", "true");
});

test("a tab keeps its page or layer, and an undo out of sight is named", async ({ app, page }) => {
  await newMap(app);
  await app.button("Add layer").click();
  await app.open(file("many.tst", numberedTst(400)));
  await app.button("Next page").click();
  await app.show("Field");
  await expect(app.button("Layer 2")).toHaveAttribute("aria-current", "true");
  await app.button("Add layer").click();
  await app.show("many");
  await expect(page.getByText("Page 2 of 3")).toBeVisible();
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("status")).toHaveText("Undone: Add layer");
});

test("images dropped on “Add images” join its table", async ({ app, page }) => {
  await app.open(file("a.tst", numberedTst(2)));
  await app.button("Add images…").click();
  await app.drop(file("more.png", numberedSheet(2, 1, 32)));
  await expect(app.dialog).toContainText("Divisible");
  await app.submit({}, "Add");
  await expect(page.getByText("4 tiles · 32×32 px")).toBeVisible();
});

test("deleting a map that a preset shows asks first", async ({ app }) => {
  await app.openSample();
  await app.menu("Delete", "Actions for Sky");
  await expect(app.dialog).toContainText("“Journey” shows this map");
});

test("a project that is reopened at once has its last change", async ({ app, page }) => {
  await app.open(file("cave.tst", numberedTst(2)));
  await app.saved();
  // All in less time than a save waits.
  await page.evaluate(async () => {
    const press = async (text) => {
      const find = () => [...document.querySelectorAll("button")].findLast((button) => button.textContent.startsWith(text));
      while (!find()) await new Promise((resolve) => setTimeout(resolve));
      find().click();
    };
    dispatchEvent(new KeyboardEvent("keydown", { key: "Delete" }));
    for (const text of ["Menu", "Close project", "cave"]) await press(text);
  });
  await expect(page.getByText("1 tile · 32×32 px")).toBeVisible();
});

test("an animation that is dismissed untouched leaves nothing behind", async ({ app, page }) => {
  await app.open(file("a.png", numberedSheet(3, 1, 16)));
  await app.button("Animate").click();
  await expect(app.dialog).toContainText("1 frame,");
  await page.keyboard.press("Escape");
  await expect(app.button("Undo")).toBeDisabled();
  await expect(app.field("Tile width")).toBeVisible();
});

test("a folder's tilesets are in the order of their names", async ({ app }) => {
  const names = Array.from({ length: 12 }, (_, number) => `t${number}`);
  await app.open(dirname(names.toReversed().map((name) => file(`many/${name}.tst`, numberedTst(1)))[0]));
  await expect(app.tree.locator("[data-tileset] .lines > span")).toHaveText(names);
});

test("a map at a small scale is not named as a minimap", async ({ app }) => {
  await newMap(app);
  const picture = await app.export({ Scale: "1/8" });
  expect([picture.name, picture.readUInt32BE(16)]).toEqual(["Field.png", 32]);
});

test("a map's minimap has a name of its own, and a refusal goes when the form changes", async ({ app }) => {
  await newMap(app);
  expect((await app.export({ Format: "Minimap PNG" })).name).toBe("Field-minimap-4.png");
  await app.show("ground");
  await app.button("Export…").click();
  await app.submit({ "What to export": "Tiles by number" }, "Download");
  await expect(app.dialog.locator("footer")).toContainText("No tile is named");
  await app.fill({ "Tile numbers": "1" });
  await expect(app.dialog.locator("footer")).not.toContainText("No tile is named");
});

test("a long list grows on request, and a resize tells of the objects that it leaves outside", async ({ app }) => {
  const objects = Array.from({ length: 250 }, (_, number) => `<object id="${number + 1}" name="post ${number + 1}." x="${number < 3 ? 50 : 5}" y="5"><point/></object>`);
  const layer = '<layer name="Floor" width="2" height="1"><data encoding="csv">0,0</data></layer>';
  await app.open(file("yard.tmx", `<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">${layer}<objectgroup name="Posts">${objects.join("")}</objectgroup></map>`));
  await app.inspector.locator("summary", { hasText: /^Map$/ }).click();
  await app.inspector.getByText("All objects").click();
  await expect(app.inspector).not.toContainText("post 250.");
  await app.button("Show 50 more").click();
  await expect(app.inspector).toContainText("post 250.");
  await expect(app.button(/^Show \d+ more/)).toBeHidden();

  await app.button("Resize…").click();
  await app.type("Columns", 1, app.dialog);
  await expect(app.dialog).toContainText("3 objects will be kept, but lie outside the map.");
});

// The attribute form, on several tiles at once.

import { expect, file, test, unzip } from "./support/app.js";
import { numberedSheet } from "./support/pictures.js";

const openTiles = (app) => app.open(file("ground.png", numberedSheet(4, 1, 32)));

/** Selects tiles by their numbers, with Ctrl. */
async function select(app, first, ...others) {
  await app.type("Go to tile", first);
  await app.page.keyboard.down("Control");
  for (const number of others) await app.stroke(33, [[number - 1, 0]]);
  await app.page.keyboard.up("Control");
}

/** Each named property of the four tiles in a Tiled export; null where a tile lacks it. */
async function exported(app, ...names) {
  const xml = unzip(await app.export({ Format: "Tiled (.tmx, .tsx)" }))["ground.tsx"].toString();
  return app.page.evaluate(([xml, names]) => {
    const set = new DOMParser().parseFromString(xml, "text/xml");
    const values = (name) => [0, 1, 2, 3].map((id) => set.querySelector(`tile[id="${id}"] property[name="${name}"]`)?.getAttribute("value") ?? null);
    return Object.fromEntries(names.map((name) => [name, values(name)]));
  }, [xml, names]);
}

test("a field is set on every selected tile and no other, in one undo step", async ({ app }) => {
  await openTiles(app);
  await select(app, 1, 2, 4);
  await app.menu("M3", "Add attributes");
  await app.field("Walkable").uncheck();
  await app.type("Battle background", "cave.png");
  await app.type("Damage", 9);
  expect(await exported(app, "walkable", "battle_background", "damage")).toEqual({
    walkable: ["false", "false", null, "false"],
    battle_background: ["cave.png", "cave.png", null, "cave.png"],
    damage: ["9", "9", null, "9"],
  });
  await app.button("Undo").click();
  await select(app, 2, 3, 4);
  await app.button("Remove the M3 attributes").click();
  expect(await exported(app, "walkable", "damage")).toEqual({ walkable: ["false", null, null, null], damage: ["0", null, null, null] });
});

test("fields that differ show as mixed, and keep their values until they are set", async ({ app }) => {
  await openTiles(app);
  await select(app, 1, 2);
  await app.menu("M3", "Add attributes");
  await select(app, 1);
  await app.type("Damage", 3);
  await app.type("Battle frequency", 20);
  await app.field("Car drives").check();
  await app.field("Car parks").check();
  await app.field("Collision").selectOption({ label: "Top left" });

  await select(app, 1, 2);
  const collision = app.field("Collision").locator(":checked");
  await expect(collision).toHaveText("Mixed");
  await expect(app.field("Damage")).toHaveValue("");
  await expect(app.field("Damage")).toHaveAttribute("placeholder", "Mixed");
  await expect(app.field("Car drives")).toBeChecked({ indeterminate: true });
  await expect(app.field("Walkable")).toBeChecked();
  await app.type("Damage", 5);
  await app.field("Battle frequency").press("Tab");
  await app.field("Car drives").click();
  await app.field("Collision").selectOption({ label: "Whole tile" });
  expect(await exported(app, "damage", "battle_frequency", "drives_car", "parks_car")).toEqual({
    damage: ["5", "5", null, null],
    battle_frequency: ["20", "0", null, null],
    drives_car: ["true", "true", null, null],
    parks_car: ["true", "false", null, null],
  });
  for (const [number, zone] of [[1, "Whole tile"], [3, "None"], [2, "Whole tile"]]) {
    await select(app, number);
    await expect(collision).toHaveText(zone);
  }
});

test("a custom property is added to, set on and removed from several tiles", async ({ app }) => {
  await openTiles(app);
  await select(app, 1, 2, 3);
  await app.button("Add a property to the tile").click();
  await app.field("Name of the new property").fill("cost");
  await app.field("Type of the new property").selectOption({ label: "Whole number" });
  await app.button("Add the property").click();
  await select(app, 3, 4);
  await app.type("cost", 12);
  expect(await exported(app, "cost")).toEqual({ cost: ["0", "0", "12", "12"] });
  await select(app, 2, 3);
  await app.menu("Remove", "Actions for cost");
  expect(await exported(app, "cost")).toEqual({ cost: ["0", null, null, "12"] });
});

test("several tiles share a behaviour, but not a key", async ({ app }) => {
  await openTiles(app);
  await select(app, 2, 3);
  await app.menu("Game Map Editor", "Add attributes");
  await app.type("Behaviour", "NoGo");
  await app.type("Key", "wall");
  await expect(app.inspector).toContainText("one tile at a time");
  expect(await exported(app, "key", "behaviour")).toEqual({ key: [null, "2", "3", null], behaviour: [null, "NoGo", "NoGo", null] });
});

for (const [way, finish] of [["Enter", (app) => app.page.keyboard.press("Enter")], ["a click on another tile", (app) => app.stroke(33, [[3, 0]])]]) {
  test(`a mixed text field is emptied by typing in it and ${way}`, async ({ app, page }) => {
    await openTiles(app);
    await app.type("Name", "wall");
    await app.type("Go to tile", 4);
    await app.type("Name", "door");
    await app.stroke(33, [[1, 0], [0, 0]]);
    await app.field("Name").press("Enter");
    await expect(app.field("Name")).toHaveAttribute("placeholder", "Mixed");
    for (const key of ["x", "Backspace"]) await page.keyboard.press(key);
    await finish(app);
    for (const [tile, name] of [[4, "door"], [1, ""]]) {
      await app.type("Go to tile", tile);
      await expect(app.field("Name")).toHaveValue(name);
    }
  });
}

// An object type defined in the page, placed, and read by Phaser.

import { expect, test, unzip } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { inPhaser } from "./support/phaser.js";
import { numberedSheet } from "./support/pictures.js";

async function addField(app, name, type) {
  await app.field("Type of the new field").selectOption({ label: type });
  await app.field("Name of the new field").fill(name);
  await app.page.keyboard.press("Enter");
  await expect(app.field("Field name")).toHaveValue(name);
}

test("an enemy is defined once, placed with a click, and reaches Phaser with its defaults", async ({ app, page, browser }) => {
  await newMap(app, numberedSheet(4, 3, TILE));
  await app.pick(4, [0, 0]);
  await app.stroke(TILE, [[0, 0]]);
  await app.button("Objects").click();
  await app.button("New type").click();
  await expect(app.field("Type name")).toBeFocused();
  await app.type("Type name", "Enemy");
  await app.button("Add a field").click();
  await addField(app, "health", "Whole number");
  await app.type("Default", 10);
  await app.type("Greatest", 99);
  await addField(app, "mood", "New enum");
  await app.type("Add values", "calm, angry");
  await addField(app, "friend", "Object");
  await expect(app.dialog).toBeHidden();

  for (const cell of [[5, 4], [1, 1]]) await app.stroke(TILE, [cell]);
  await app.type("health", 100);
  await expect(app.inspector).toContainText("Enter a number of at most 99.");
  await app.type("health", 50);
  await app.field("mood").selectOption({ label: "angry" });
  await app.button("Pick…").click();
  await app.stroke(TILE, [[5, 4]]);
  await expect(app.field("friend")).toContainText("Enemy 1");

  await app.button("Edit Enemy").click();
  await app.type("Type name", "Guard");
  await expect(app.field("friend")).toContainText("Guard 1");
  await app.saved();
  await page.reload();
  await expect(app.button("Guard", app.tree)).toBeVisible();

  const files = unzip(await app.export({ Format: "Phaser (JSON)" }));
  const { objects } = await inPhaser(browser, files, { width: 8 * TILE, height: 8 * TILE });
  const values = objects.map(({ type, properties }) => [type, ...properties.map(({ value }) => value)]);
  expect(values).toEqual([["Guard", 10, "calm", 0], ["Guard", 50, "angry", 1]]);
});

test("on a phone, the banner that asks for an object leaves the map in view", async ({ app, page }) => {
  await newMap(app);
  await app.button("Objects").click();
  await app.button("New type").click();
  await app.button("Add a field").click();
  await addField(app, "friend", "Object");
  await app.stroke(TILE, [[1, 1]]);
  await app.button("Pick…").click();
  await page.setViewportSize({ width: 320, height: 568 });
  const [banner, stage] = await Promise.all([".banner.picking", ".stage"].map((part) => page.locator(part).boundingBox()));
  expect(banner.height).toBeLessThan(Math.min(56, stage.height / 4));
});

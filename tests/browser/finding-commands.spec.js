// What the page keeps out of the way, and how it is found.

import { corpus, expect, file, test } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { numberedSheet, numberedTst } from "./support/pictures.js";

test("Ctrl+K finds tools, formats, menu items, folded fields and tilesets", async ({ app, page }) => {
  await newMap(app);
  await app.command("eraser");
  await expect(app.button("Eraser")).toHaveAttribute("aria-pressed", "true");
  await app.command("godot");
  await expect(app.field("Format").locator(":checked")).toHaveText("Godot 4 project");
  await app.button("Cancel").click();
  await app.command("map class");
  await expect(app.field("Map class")).toBeFocused();
  await app.command("object layer");
  await expect(app.button("Undo")).toHaveAttribute("title", /layer/i);

  await page.keyboard.press("Control+k");
  await page.keyboard.type("unused");
  await expect(app.dialog.getByRole("option")).toHaveText([/Find unused tiles.*Needs a tileset/]);
  await expect(app.dialog.getByRole("option")).toBeDisabled();
  await page.keyboard.press("Escape");
  await app.command("ground");
  await app.expectTab("ground");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("theme");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("Ctrl+K locks a layer, places a type and knows of terrains", async ({ app, page }) => {
  await newMap(app);
  await app.command("lock layer");
  await expect(app.button("Undo")).toHaveAttribute("title", /Lock layer/);
  await app.command("new type");
  await app.type("Type name", "Enemy");
  await app.button("Eraser").click();
  await app.command("place enemy");
  await expect(app.button("Place Enemy")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("new terrain");
  await expect(app.dialog.getByRole("option")).toHaveText([/New terrain.*Needs a tileset/]);
});

test("Play counts battles only in a project that has them", async ({ app }) => {
  await newMap(app);
  await app.button("Play").click();
  await expect(app.inspector).toContainText("Steps");
  await expect(app.inspector).not.toContainText("Battle");
});

test("codes, presets and slots stay one step away until the project uses them", async ({ app }) => {
  await newMap(app);
  const controls = ["Code", "Show codes", "New code group", "New parallax preset"].map((name) => app.button(name));
  for (const control of controls) await expect(control).toBeHidden();
  await app.menu("New code…", "Add to the project");
  await app.submit({ "Value, as the game reads it": "door" }, "Save");
  await app.command("parallax preset");
  await app.button("Done").click();
  for (const control of controls) await expect(control).toBeVisible();
  await app.show("ground");
  await expect(app.field("RPG Maker slot")).toBeHidden();
  await app.command("slot");
  await expect(app.field("RPG Maker slot")).toBeFocused();
});

test("the cell comes first while looking around, and the palette stays still under the pointer", async ({ app, page }) => {
  await newMap(app);
  const top = async (title) => (await app.inspector.locator("summary", { hasText: new RegExp(`^${title}$`) }).boundingBox()).y;
  await page.mouse.move(...(await app.onStage(TILE, TILE)));
  const palette = await top("Palette");
  expect(await top("Cell")).toBeLessThan(palette);
  await app.pick(4, [1, 0]);
  expect(await top("Palette")).toBeCloseTo(palette, 0);
  await app.stroke(TILE, [[0, 0]]);
  expect(await top("Cell")).toBeGreaterThan(await top("Palette"));
});

test("the formats are in groups, with the project's own first", async ({ app }) => {
  await app.open(file("a.tst", numberedTst(2)));
  await app.button("Export…").click();
  const groups = await app.field("Format").locator("optgroup").evaluateAll((all) => all.map(({ label }) => label));
  expect(groups.slice(1, 5)).toEqual(["Pictures", "Engines and level editors", "RPG Maker", "The original tools"]);
  await expect(app.field("Format").locator("option").first()).toHaveText("RPG Toolkit (.tst, .iso)");
  await expect(app.field("Format")).not.toContainText("back into the game");
});

test("Messages opens by itself only for what needs action", async ({ app, page }) => {
  await app.open(file("short.tst", numberedTst(3).subarray(0, 4000)), file("sheet.png", numberedSheet(2, 2, 32)));
  await expect(page.locator(".toast")).toContainText("short.tst");
  await expect(app.messages).toBeHidden();
  await app.open(corpus("real/rpg-toolkit/Boards/start.brd"));
  await expect(app.messages).toContainText("default.tst");
  await expect(app.messages).toContainText("short.tst");
});

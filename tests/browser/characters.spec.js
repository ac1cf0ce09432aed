// Characters in the tree, their walking preview, and their downloads.

import { corpus, expect, test } from "./support/app.js";
import { decode } from "./support/pictures.js";

test("a Toolkit game's hero walks, downloads as a sheet, and comes back after deleting", async ({ app, page }) => {
  await app.open(corpus("real/rpg-toolkit-game"));
  await expect(app.tree.locator(".tilesets li")).toHaveCount(2);
  await app.show("Frap");
  const walking = page.getByRole("img", { name: "walk left" });
  const first = await walking.screenshot();
  await expect.poll(async () => first.equals(await walking.screenshot()), { intervals: [30] }).toBe(false);

  await app.type("Name", "Hero", app.inspector);
  const sheet = await app.download();
  expect([sheet.name, decode(sheet).width, decode(sheet).height]).toEqual(["$Hero.png", 96, 128]);
  await app.button("GIF…").click();
  expect((await app.download(() => app.submit({}, "Download"))).name).toBe("Hero.zip");

  await app.menu("Delete", "Actions for Hero");
  await expect(app.dialog).toContainText("The game's hero will have no picture.");
  await app.button("Delete", app.dialog).click();
  await expect(app.tree.locator(".characters li")).toHaveCount(1);
  await app.button("Undo").click();
  await app.show("Hero");
  await app.saved();
  await page.reload();
  await expect(walking).toBeVisible();
});

test("a dropped sheet gives characters, which can be read in another layout", async ({ app }) => {
  await app.open(corpus("real/mv/img/characters/Actor1.png"));
  await expect(app.tree.locator(".characters li")).toHaveCount(8);
  await app.button("Make characters from this picture").click();
  await app.submit({ Layout: "One character, 4×4 (XP)" }, "Make");
  await expect(app.tree.locator(".characters li")).toHaveCount(1);
  await expect(app.inspector).toContainText("144×96 px");
});

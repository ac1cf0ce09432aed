// Folders chosen in the browser's own dialog, rather than dropped.

import { corpus, expect, test } from "./support/app.js";
import { expectSame } from "./support/pictures.js";

async function choose(app, press, folder) {
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), press()]);
  await chooser.setFiles(folder);
}

test("“Open folder” opens a game from its subfolders, and the menu's adds another to it", async ({ app }) => {
  await choose(app, () => app.button("Open folder").click(), corpus("real/vx-ace"));
  await expect(app.field("Map canvas")).toBeVisible();
  await app.button("Tiles only").click();
  expectSame(await app.download(), corpus("expected/vx-ace/Map005.png"), 2);

  const maps = app.tree.locator("section", { hasText: "Maps" }).getByRole("button", { name: /^Actions/ });
  const before = await maps.count();
  await choose(app, () => app.menu("Open folder…"), corpus("real/rpg-toolkit"));
  await app.show("start");
  expectSame(await app.export({ "Leave out the background colour": true }), corpus("expected/rpg-toolkit/start.png"));
  await expect(maps).toHaveCount(before + 3);
});

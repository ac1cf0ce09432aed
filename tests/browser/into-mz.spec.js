// Moving a game into a project of RPG Maker MZ.

import { corpus, expect, test, unzip } from "./support/app.js";

async function chooseProject(app, folder) {
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.button("Choose the project's folder…").click()]);
  await chooser.setFiles(folder);
}

test("a few maps of XP move into a project, after a folder that is none was refused", async ({ app }) => {
  await app.open(corpus("real/xp"));
  await app.menu("Move into an RPG Maker MV or MZ project…");
  await expect(app.button("Download", app.dialog)).toBeDisabled();
  await chooseProject(app, corpus("real/vx"));
  await expect(app.dialog).toContainText("it is a game of an older RPG Maker");

  await chooseProject(app, corpus("real/mz"));
  await app.fill({ "What to export": "Some maps…" });
  await expect(app.dialog).toContainText("Tick the maps to export.");
  const boxes = app.dialog.getByRole("group", { name: "Maps to export" }).getByRole("checkbox");
  await boxes.nth(0).check();
  await boxes.nth(1).check();
  await expect(app.dialog).toContainText("2 maps went in, up to number 169.");
  const download = await app.download(() => app.button("Download", app.dialog).click());
  expect(download.name).toBe("For mz.zip");
  const files = unzip(download);
  expect(Object.keys(files).filter((path) => /Map\d/.test(path)).sort()).toEqual(["data/Map168.json", "data/Map169.json"]);
  const tileset = JSON.parse(files["data/Tilesets.json"])[JSON.parse(files["data/Map168.json"]).tilesetId];
  for (const name of tileset.tilesetNames.filter(Boolean)) expect(files).toHaveProperty([`img/tilesets/${name}.png`]);

  // By now those numbers may be taken, so neither Export again nor a second move goes by the project as it was.
  await app.page.keyboard.press("F9");
  await expect(app.dialog).toBeVisible();
  await app.page.keyboard.press("Escape");
  await app.menu("Move into an RPG Maker MV or MZ project…");
  await expect(app.dialog).toContainText("Choose the folder of the project");
  await expect(app.button("Download", app.dialog)).toBeDisabled();
  await expect(app.button("Export to a folder…", app.dialog)).toBeHidden();
});

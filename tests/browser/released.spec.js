// What release 0.1 left in a user's browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { App, expect, test, unzip } from "./support/app.js";
import { decode } from "./support/pictures.js";
import { ROOT } from "./support/site.js";
import { dumpStore, restoreStore } from "./support/store.js";

const frozen = (name) => readFileSync(join(ROOT, "tests/fixtures/release-0.1", name));

test("its autosave opens whole, where it was left, and can be edited further", async ({ page, site, browser }) => {
  const [app, dump] = [new App(page), JSON.parse(frozen("autosave.json"))];
  await page.goto(`${site.url}manifest.json`);
  await restoreStore(page, dump);
  await app.visit(site.url);
  await app.saved();
  const picture = await app.download();
  expect(picture.name).toBe("Mill Valley.png");
  expect(decode(picture).data.equals(decode(frozen("project-expected/Mill Valley.png")).data)).toBe(true);
  expect((await dumpStore(page)).parts, "looking rewrites nothing").toEqual(dump.parts);

  // The release made its project file from the same state.
  const other = new App(await browser.newPage());
  await other.visit(site.url);
  await other.open(join(ROOT, "tests/fixtures/release-0.1/project.retile"));
  const edit = async (tab) => {
    await tab.type("Map name", "Old Valley");
    await tab.saved();
    await tab.visit(site.url);
    await expect(tab.tree).toContainText("Old Valley");
    return unzip(await tab.download(() => tab.menu("Download project")));
  };
  for (const tab of [app, other]) await tab.inspector.getByText("Map", { exact: true }).click();
  expect(await edit(app)).toEqual(await edit(other));
  await other.page.close();
});

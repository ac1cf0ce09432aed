// Whole games: seen as their players did, explored, and taken back or away.

import { readFileSync, readdirSync } from "node:fs";
import { corpus, expect, test, unzip } from "./support/app.js";
import { decode, expectSame } from "./support/pictures.js";

const bare = { "Leave out the background colour": true };

for (const [game, number] of [["mv", 3], ["mv-deployed", 4], ["mz", 31]]) {
  test(`${game} opens in its in-game view`, async ({ app }) => {
    await app.open(corpus(`real/${game}`));
    await app.showNumber(number);
    expectSame(await app.download(), corpus(`expected/${game}-in-game/Map${String(number).padStart(3, "0")}.png`), 2);
  });
}

for (const game of ["2000", "2003", "xp", "vx"]) {
  test(`every expected map of ${game} matches`, async ({ app }) => {
    await app.open(corpus(`real/${game}`));
    await app.button("Tiles only").click();
    for (const name of readdirSync(corpus(`expected/${game}`))) {
      await app.showNumber(Number(name.match(/\d+/)[0]));
      expectSame(await app.export(bare), corpus(`expected/${game}/${name}`), 2);
    }
  });
}

test("Tiled's examples match in every projection", async ({ app }) => {
  await app.open(corpus("real/tiled"));
  for (const name of ["island", "hexagonal-mini", "perspective_walls", "orthogonal-outside"]) {
    await app.tree.locator("section", { hasText: "Maps" }).getByTitle(name, { exact: true }).click();
    expectSame(await app.export(bare), corpus(`expected/tiled/${name}.png`), 2);
  }
});

for (const [game, count] of [["mv", 11], ["mz", 167]]) {
  test(`all ${count} maps of ${game} download as PNG`, async ({ app }) => {
    await app.open(corpus(`real/${game}`));
    expect(Object.keys(unzip(await app.export({ "What to export": "All maps" })))).toHaveLength(count);
  });
}

test("a packed game opens alone, and says whose the art is", async ({ app, page }) => {
  await app.open(corpus("real/archives/Game.rgss3a"));
  await expect(page.getByLabel("Map canvas")).toBeVisible();
  await expect((await app.openMessages()).getByText("its art stays its owner's")).toHaveCount(1);
});

test("a packed game gets its archive back, with a copied map under a number that is not offered", async ({ app, page }) => {
  await app.open(corpus("real/archives/Game.rgss3a"));
  await app.inspector.locator("summary").getByText("Map", { exact: true }).click();
  await app.button("Duplicate map").click();
  await expect(page.getByLabel("Map name")).toHaveValue(/copy/i);
  await expect(page.getByLabel("Map number")).toHaveCount(0);
  await expect(page.locator("dl", { hasText: "Number" })).toContainText("Number2");
  const archive = await app.export({ Format: "RPG Maker (back into the game)" });
  expect([archive.name, archive.toString("latin1", 0, 6)]).toEqual(["Game.rgss3a", "RGSSAD"]);
  expect(archive.length).toBeGreaterThan(readFileSync(corpus("real/archives/Game.rgss3a")).length);
});

test("the guessed encoding can be changed", async ({ app }) => {
  await app.open(corpus("real/2003"));
  await expect(app.tree).toContainText("Pueblo de Itân");
  await app.field("Text encoding").selectOption({ label: await app.tree.getByRole("option", { name: /1251/ }).textContent() });
  await expect(app.tree).toContainText("Pueblo de Itвn");
});

test("maps are found as one types, by name or number", async ({ app }) => {
  await app.open(corpus("real/mz"));
  const maps = app.tree.getByRole("button", { name: / \d{3} · / });
  await app.field("Find a map").pressSequentially("BATTLEtestroom");
  await expect(maps).toHaveCount(2);
  await app.field("Find a map").fill("53");
  await expect(maps).toHaveText([/debugRoom/]);
});

test("a door is gone through by a click, and Back returns", async ({ app }) => {
  await app.openSample();
  await app.stroke(16, [[16, 8]]);
  await app.expectTab("Cottage");
  await app.button("Back").click();
  await app.expectTab("Mill Valley");
});

test("the world downloads as a picture, and goes to Tiled", async ({ app }) => {
  await app.open(corpus("real/mv"));
  await app.button("World view").click();
  await expect(app.inspector).toContainText(/11 maps, joined by \d+ doors/);
  const { width, height } = decode(await app.download());
  expect(Math.max(width, height)).toBeGreaterThan(4000);
  const files = unzip(await app.export({ Format: "Tiled (.tmx, .tsx)" }));
  expect(JSON.parse(Object.entries(files).find(([name]) => name.endsWith(".world"))[1]).maps).toHaveLength(11);
});

test("an event shows its pages, and goes back into the game where it was moved to", async ({ app, page }) => {
  const path = "real/mv/data/Map003.json";
  const before = JSON.parse(readFileSync(corpus(path)));
  const event = before.events.find(Boolean);
  await app.open(corpus("real/mv"));
  await app.showNumber(3);
  await app.inspector.getByText("All objects").click();
  await app.field("Objects", app.inspector).getByRole("button").first().click();
  await expect(app.button(/^Page \d/, app.inspector).and(page.locator(".page"))).toHaveCount(event.pages.length);
  await app.type("Column", ++event.x);

  const files = unzip(await app.export({ Format: "RPG Maker (back into the game)" }));
  const changed = Object.entries(files).filter(([name, bytes]) => !bytes.equals(readFileSync(corpus(`real/mv/${name}`))));
  const system = JSON.parse(readFileSync(corpus("real/mv/data/System.json")));
  const { versionId } = JSON.parse(files["data/System.json"]);
  expect(versionId).not.toBe(system.versionId);
  expect(changed.map(([name, bytes]) => [name, JSON.parse(bytes)])).toEqual([["data/Map003.json", before], ["data/System.json", { ...system, versionId }]]);
});

test("a Godot project is offered with what it leaves out", async ({ app }) => {
  await app.open(corpus("real/xp"));
  await app.button("Export…").click();
  await app.fill({ Format: "Godot 4 project" });
  await expect(app.dialog).toContainText("plugin commands become comments");
  await expect(app.dialog).toContainText("res://audio");
  const names = Object.keys(unzip(await app.download(() => app.button("Download", app.dialog).click())));
  expect(names).toEqual(expect.arrayContaining(["project.godot", "main.tscn", "walker.gd", "runtime/game.gd", "maps/Montanha.tscn"]));
  expect(names.some((name) => /^characters\/.*\.png$/.test(name))).toBe(true);
});

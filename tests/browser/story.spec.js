// Reading, searching and mending a game's story.

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { corpus, expect, file, test, unzip } from "./support/app.js";

const commands = (map) => map.events.filter(Boolean).flatMap((event) => event.pages.flatMap((page) => page.list));

async function search(app, words) {
  await app.page.keyboard.press("Control+f");
  await expect(app.page.getByRole("searchbox")).toBeFocused();
  await app.page.keyboard.type(words);
  await app.idle();
  return app.page.getByRole("list", { name: "Hits" });
}

test("a line is found, read in its place, mended and written back", async ({ app, page }) => {
  const lines = commands(JSON.parse(readFileSync(corpus("real/mv/data/Map003.json")))).filter(({ code }) => code === 401);
  const line = lines.map(({ parameters }) => parameters[0].trim()).find((text) => /^[\w ,.'!?]{25,}$/.test(text));
  await app.open(corpus("real/mv"));
  const hits = await search(app, line);
  await expect(hits.locator("mark").first()).toHaveText(line);
  await hits.getByRole("button").first().click();
  const row = app.inspector.locator(".step[aria-current]");
  await expect(row).toContainText(line);
  await expect(row).toBeInViewport();
  await expect(app.button("Look around")).toHaveAttribute("aria-pressed", "true");

  await app.button("Edit the line", row).click();
  await app.field("Line", app.inspector).fill("\\C[2]<img src=x>\\C[0] mended");
  await page.keyboard.press("Control+Enter");
  await expect(row.getByText("<img src=x>", { exact: true })).toHaveCSS("color", "rgb(255, 120, 76)");
  await expect(app.button("Edit the line", row)).toBeFocused();
  const files = unzip(await app.export({ Format: "RPG Maker (back into the game)" }));
  expect(Object.values(files).filter((bytes) => bytes.includes("\\\\C[2]<img src=x>\\\\C[0] mended"))).toHaveLength(1);
  const text = unzip(await app.export({ Format: "Text and tables (.txt, .csv)" }));
  expect(text["lines.csv"].toString()).toContain("<img src=x> mended");
  await app.button("Undo").click();
  await expect(row).toContainText(line);
});

test("letters that the game's code page lacks are named as soon as they are typed", async ({ app, page }) => {
  await app.open(corpus("real/2000"));
  await (await search(app, "It don't ask")).getByRole("button").first().click();
  await app.button("Edit the line", app.inspector.locator(".step[aria-current]")).click();
  await app.field("Line", app.inspector).fill("Žluť 日本");
  await page.keyboard.press("Control+Enter");
  await expect(app.messages).toContainText("windows-1250, lacks 日 and 本.");
});

test("a door's target is chosen by clicking on the other map", async ({ app, page }) => {
  await app.open(corpus("real/mv"));
  const hits = await search(app, "Map003");
  await app.button("What leads here", hits).click();
  await hits.getByRole("button", { name: /^Go to/ }).first().click();
  const row = app.inspector.locator(".step[aria-current]");
  const [x, y] = (await row.innerText()).match(/\((\d+), (\d+)\)/).slice(1).map(Number);
  await app.button("Choose where it leads", row).click();
  await page.mouse.click(...(await app.onStage((x + 1.5) * 48, (y + 0.5) * 48)));
  await expect(row).toContainText(`(${x + 1}, ${y})`);
  await expect(app.button("Undo")).toHaveAttribute("title", /Change door/);
});

test("an object of a Tiled map is given something to say, which a reload keeps", async ({ app, page }) => {
  const objects = '<objectgroup name="Things"><object id="1" name="Sign" x="0" y="0" width="32" height="32"/></objectgroup>';
  await app.open(file("yard.tmx", `<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">${objects}</map>`));
  await app.stroke(32, [[0, 0]]);
  await app.button("Give it something to say").click();
  await page.keyboard.type("Keep off the grass");
  await app.button("Done").click();
  await expect(app.inspector.locator(".bubble")).toHaveText("Keep off the grass");
  await app.saved();
  await page.reload();
  await page.getByLabel("Map canvas").waitFor();
  await expect(await search(app, "grass")).toContainText("yard (0, 0) · Sign");
});

test("a long script opens at its hit, and its choices and gifts are changed in place", async ({ app, page }) => {
  const command = (code, indent, ...parameters) => ({ code, indent, parameters });
  const list = Array.from({ length: 3000 }, (_, number) => [command(101, 0, "", 0, 0, 2), command(401, 0, `Verse ${number}.`)]).flat();
  list.push(command(102, 0, ["Take it"], -1), command(402, 0, 0, "Take it"), command(126, 1, 1, 0, 0, 1), command(0, 1), command(404, 0), command(0, 0));
  const map = JSON.parse(readFileSync(corpus("real/mv/data/Map003.json")));
  const event = map.events.find(Boolean);
  event.pages = [{ ...event.pages[0], list }];
  const others = ["Tilesets", "System", "Items", "MapInfos"].map((name) => file(`game/data/${name}.json`, readFileSync(corpus(`real/mv/data/${name}.json`))));
  file("game/data/Map003.json", JSON.stringify(map));
  await app.open(dirname(dirname(others[0])));
  await search(app, "verse 2999");
  await page.keyboard.press("Enter");
  await expect(app.inspector.locator(".step[aria-current]")).toBeInViewport();
  expect(await app.inspector.locator(".step").count()).toBeLessThan(250);

  await app.button("Edit the choice").click();
  await app.field("Choice").fill("Grab it");
  await page.keyboard.press("Enter");
  await expect(app.inspector.locator(".option")).toHaveText("Grab it");
  await app.button("Change the item").click();
  await app.field("Item", app.inspector).selectOption({ index: 1 });
  const name = (await app.field("Item", app.inspector).locator("option:checked").textContent()).replace(/ \(\w+ \d+\)$/, "");
  await app.type("Count", 4);
  await app.button("Done").click();
  await app.inspector.getByRole("link", { name, exact: true }).click();
  await expect(page.getByRole("list", { name: "Hits" })).toContainText(`Give 4 × ${name}`);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("searchbox")).toBeHidden();
});

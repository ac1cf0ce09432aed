// Games' stories, played in the page.

import AxeBuilder from "@axe-core/playwright";
import { corpus, expect, test } from "./support/app.js";
import { Player } from "./support/playing.js";

async function playSample(app) {
  await app.openSample();
  await app.button("Play").click();
  const player = new Player(app, 16);
  await expect(player.box).toContainText("Wren! Over here");
  return player;
}

test("the sample's quest can be finished, and leaves the project as it was", async ({ app, page }) => {
  const player = await playSample(app);
  await player.readsOn();
  await player.walks("Right 1, Up 1");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(player.box.getByRole("button")).toHaveText(["I will help.", "Later, perhaps."]);
  expect((await new AxeBuilder({ page }).setLegacyMode().include(".talk").analyze()).violations).toEqual([]);
  await player.readsOn();
  // The pedlar walks to and fro over three cells.
  let tries = 0;
  await expect(async () => {
    if (!(await player.box.textContent())) await player.taps(20 + (tries++ % 3), 12);
    await expect(player.box).toContainText("Honey! Apples!", { timeout: 2000 });
  }).toPass();
  await page.keyboard.press("Enter");
  await player.picks(/^Honey/);
  await expect(player.box.getByRole("button", { name: /^Honey/ })).toBeDisabled();
  await page.keyboard.press("Escape");
  await expect(player.reading("Items")).toHaveText("Honey");

  await player.taps(16, 8);
  await app.expectTab("Cottage");
  await player.taps(7, 4);
  await player.hears("You good child");
  await player.readsOn();
  await player.taps(6, 9);
  await app.expectTab("Mill Valley");
  await player.taps(18, 10);
  await player.hears("One key");
  await player.readsOn();
  await expect(player.reading("Money")).toHaveText("27 coins");
  await expect(app.button("Undo")).toBeDisabled();
});

test("a player can end an event, change the state, pass walls, jump, and type a number", async ({ app, page }) => {
  const player = await playSample(app);
  await page.keyboard.press("q");
  await expect(player.log).toContainText("Ended “Miller Odo”");
  await app.inspector.getByText("Game state").click();
  await app.field("Mill open").check();
  await player.taps(18, 10);
  await player.hears("the chest by the waterfall");

  await page.keyboard.press("t");
  await player.taps(11, 7);
  await player.walks("Left 6, Up 1");
  await page.keyboard.press("t");
  await page.keyboard.press("Enter");
  await expect(app.field("Number")).toBeFocused();
  await page.keyboard.type("3\n");
  await player.hears("50 coins");
  await app.button("Stop").click();
  await expect(app.field("Mill open")).not.toBeChecked();
});

test("real/mv is played from its start through four maps", async ({ app }) => {
  await app.open(corpus("real/mv"));
  await app.button("Play").click();
  const player = new Player(app, 48);
  await player.hears("Dobrodošao");
  await player.readsOn();
  await expect(player.reading("Money")).toContainText("1000");
  await expect(player.log).toContainText("the plugin command");
  await player.walks("Up 3");
  await player.arrives(9, 64);
  await player.readsOn();
  for (const [name, door, inside] of [["Pansion", [11, 62], [17, 18]], ["Taverna", [4, 61], [19, 15]]]) {
    await player.enters(name, ...door);
    await player.arrives(...inside);
    await player.readsOn();
    await player.enters("Luminaris", inside[0], inside[1] + 1);
  }
});

test("real/vx-ace-whole is played from map 37 through four maps", async ({ app, page }) => {
  await app.open(corpus("real/vx-ace-whole"));
  await app.showNumber(37);
  await page.mouse.move(...(await app.onStage(9.5 * 32, 7.5 * 32)));
  await page.keyboard.press("w");
  const player = new Player(app, 32);
  const visits = [["Shop", [11, 5], [5, 6], [11, 6]], ["Arianne's house", [16, 5], [5, 7], [16, 6]], ["Bill's house", [5, 9], [5, 7], [5, 10]]];
  for (const [name, door, inside, outside] of visits) {
    await player.taps(...door);
    await app.expectTab(name);
    await player.arrives(...inside);
    await player.readsOn();
    await player.steps("Down");
    await player.arrives(...outside);
  }
});

test("real/vx-ace-whole leaves its first map once the log's condition is taken as true", async ({ app, page }) => {
  await app.open(corpus("real/vx-ace-whole"));
  await app.button("Play").click();
  const player = new Player(app, 32);
  await player.hears("ALEX!");
  await player.readsOn();
  await app.button("Take as true", player.log.getByRole("listitem").filter({ hasText: "player_x == 6" })).click();
  await page.keyboard.press("ArrowDown");
  await app.expectTab("TownA");
});

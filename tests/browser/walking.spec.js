// Walking, with vehicles and battles, on tiles whose attributes are set in the page.

import { corpus, expect, test } from "./support/app.js";
import { TILE, filledMap, newMap } from "./support/maps.js";
import { colourOf, decode, pixel } from "./support/pictures.js";
import { middle, square } from "./support/screen.js";

const reading = (app, name) => app.inspector.locator("details", { has: app.field("Play log") }).locator(`dt:text-is("${name}") + dd`);
const latest = (app) => app.field("Play log").getByRole("listitem").first();
const travel = (app, label) => app.field("Travelling").selectOption({ label });

/** Lays tiles from the left of row 1, each with the M3 attributes given, and starts a walk on the first. */
async function walkAlong(app, tiles) {
  await newMap(app);
  await app.show("ground");
  for (const [index, values] of tiles.entries()) {
    await app.type("Go to tile", index + 1);
    await app.menu("M3", "Add attributes");
    for (const [label, value] of Object.entries(values)) {
      if (typeof value === "boolean") await app.field(label).setChecked(value);
      else await app.type(label, value);
    }
  }
  await app.show("Field");
  for (const index of tiles.keys()) {
    await app.pick(4, [index, 0]);
    await app.stroke(TILE, [[index, 1]]);
  }
  await app.button("Play").click();
  await app.stroke(TILE, [[0, 1]]);
}

test("a vehicle goes and parks only where the tiles allow it", async ({ app, page }) => {
  await walkAlong(app, [{}, { Walkable: false, "Boat drives": true }, { "Boat drives": true, "Boat parks": true }, {}]);
  await page.keyboard.press("ArrowRight");
  await expect(latest(app)).toHaveText(/^Cannot go right: .* is not walkable/);
  await travel(app, "Car");
  await page.keyboard.press("ArrowRight");
  await expect(latest(app)).toHaveText(/^Cannot go right: Car cannot drive/);
  await travel(app, "Boat");
  await page.keyboard.press("ArrowRight");
  await expect(reading(app, "At")).toHaveText("1, 1");

  await travel(app, "On foot");
  await expect(latest(app)).toHaveText(/^Boat cannot park/);
  await expect(app.field("Travelling").locator(":checked")).toHaveText("Boat");
  await page.keyboard.press("ArrowRight");
  await travel(app, "On foot");
  await expect(latest(app)).toHaveText("Parked Boat.");
  await page.keyboard.press("ArrowRight");
  await expect(reading(app, "At")).toHaveText("3, 1");

  const mooring = async () => middle(await square(app, TILE, [2, 1]));
  await expect.poll(mooring).not.toEqual(colourOf(3));
  await app.button("Stop").click();
  await expect.poll(mooring).toEqual(colourOf(3));
});

test("each vehicle is boarded by its name, and only the airships cross collision", async ({ app, page }) => {
  await newMap(app);
  await app.button("Collision").click();
  await app.stroke(TILE, [[2, 1]]);
  await app.button("Play").click();
  for (const vehicle of ["Car", "Boat", "Ship", "Airship 1", "Airship 2", "Custom 1", "Custom 2", "Custom 3"]) {
    await app.stroke(TILE, [[1, 1]]);
    // The list has the focus after a user's choice, and must hand the arrows back to the map.
    await app.field("Travelling").focus();
    await travel(app, vehicle);
    await expect(latest(app)).toHaveText(`Boarded ${vehicle}.`);
    await page.keyboard.press("ArrowRight");
    if (vehicle.startsWith("Airship")) await expect(reading(app, "At")).toHaveText("2, 1");
    else await expect(latest(app)).toHaveText(/collision/);
  }
});

test("steps run the battle counter down to a battle, and add up damage", async ({ app }) => {
  // The counter starts at random, from 0 to 255, so a frequency of 255 always ends it.
  await walkAlong(app, [{}, { Damage: 7 }, { "Battle frequency": 255, "Battle background": "swamp.png" }]);
  const counter = await reading(app, "Battle counter").textContent();
  await app.button("Step right").click();
  await expect(latest(app)).toHaveText("Took 7 damage.");
  await expect(reading(app, "Battles")).toHaveText("0");
  await expect(reading(app, "Battle counter")).toHaveText(counter);
  await app.button("Step right").click();
  await expect(latest(app)).toHaveText("Battle, with the background swamp.png.");
  await app.button("Step left").click();
  await app.button("Step right").click();
  for (const [name, value] of [["Steps", "4"], ["Damage", "14"], ["Battles", "2"]]) await expect(reading(app, name)).toHaveText(value);
});

test("the arrows reach the second vehicle in the list", async ({ app, page }) => {
  await newMap(app);
  await app.button("Play").click();
  await app.button("Stop").press("Shift+Tab");
  for (let press = 0; press < 2; press++) await page.keyboard.press("ArrowDown");
  await expect(app.field("Travelling").locator(":checked")).toHaveText("Boat");
});

test("a walk is not dimmed", async ({ app }) => {
  await newMap(app);
  await app.pick(4, [1, 0]);
  await app.stroke(TILE, [[0, 0]]);
  await app.button("Add layer").click();
  const [corner, whole] = [async () => middle(await square(app, TILE, [0, 0])), colourOf(2)];
  await expect.poll(corner).toEqual(whole);
  await app.type("Dim the others", 100);
  await expect.poll(corner).not.toEqual(whole);
  await app.button("Play").click();
  await app.stroke(TILE, [[3, 2]]);
  await expect.poll(corner).toEqual(whole);
});

test("a tile event decides whether its cell can be entered", async ({ app }) => {
  await app.open(corpus("reported/tile-event-wall/in"));
  await app.button("Play").click();
  for (let press = 0; press < 3; press++) await app.button("Step right").click();
  await expect(reading(app, "At")).toHaveText("1, 0");
  await expect(latest(app)).toHaveText("Cannot go right: the event “EV1” blocks every direction.");
});

test("Play does not bring another map's zoom to the map where the game starts", async ({ app, page }) => {
  const zoom = async () => JSON.parse(await page.getByLabel("Map canvas").getAttribute("data-camera")).zoom;
  const startWalk = async () => {
    await app.button("Play").click();
    await app.idle();
  };
  await app.open(corpus("real/mv"));
  await app.showNumber(1);
  await startWalk();
  const own = await zoom();
  await app.button("Stop").click();
  await app.showNumber(2);
  for (let press = 0; press < 9; press++) await app.button("Zoom in").click();
  expect(await zoom()).toBeGreaterThan(2 * own);
  await startWalk();
  await expect(reading(app, "At")).toHaveText("7, 6");
  expect(await zoom()).toBe(own);
});

test("editing keys rest during Play, and work after a slider was clicked", async ({ app, page }) => {
  await newMap(app);
  await app.pick(4, [1, 0]);
  await app.stroke(TILE, [[0, 0]]);
  for (const key of ["w", "Control+a", "Delete", "w"]) await page.keyboard.press(key);
  expect(pixel(decode(await app.download()), 0, 0)).toEqual(colourOf(2));
  await app.field("Dim the others").click();
  await page.keyboard.press("e");
  await expect(app.button("Eraser")).toHaveAttribute("aria-pressed", "true");
});

test("two arrow keys pressed together take one step", async ({ app, page }) => {
  await newMap(app);
  await app.button("Play").click();
  await app.stroke(TILE, [[1, 1]]);
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup"]) for (const key of ["ArrowRight", "ArrowDown"]) window.dispatchEvent(new KeyboardEvent(type, { key }));
  });
  await expect(app.inspector).toContainText("At2, 2Steps1");
});

test("a walk on a large map zooms in until its cells can be seen", async ({ app }) => {
  await filledMap(app, 200);
  const cell = async () => (await app.onStage(TILE, 0))[0] - (await app.onStage(0, 0))[0];
  expect(await cell()).toBeLessThan(8);
  await app.button("Play").click();
  expect(await cell()).toBeCloseTo(16);
});

// For how long the page stands still while the user does the heaviest things.

import { saveStructure } from "../tests/browser/support/maps.js";
import * as probes from "./probes.mjs";

const LONGEST_MS = 50;

/** Does the steps in order, on one page. Each lasts until its autosave has ended. */
async function reportTasks(visit, report, subject, steps) {
  const app = await visit(probes.watchTasks);
  for (const [name, step] of Object.entries(steps)) {
    await app.page.evaluate(() => window.takeLongestTask());
    await step(app, app.page);
    await app.idle();
    await app.page.getByText("Saved in this browser").waitFor({ timeout: 120_000 });
    await app.page.waitForTimeout(1000);
    const ours = await app.page.evaluate(() => window.takeLongestTask());
    report({ work: `${subject}: ${name}`, measure: `longest task, if over ${LONGEST_MS} ms`, ours, unit: "ms", atMost: LONGEST_MS });
  }
  await app.page.close();
}

const reload = (app, page) => page.reload().then(() => page.locator(".stage").waitFor({ timeout: 120_000 }));

/** Opens a dialog, lets it fill, and closes it. */
async function glance(app, open) {
  await open();
  await app.dialog.waitFor();
  await app.idle();
  await app.page.keyboard.press("Escape");
}

async function pointAndZoom(app, page) {
  await page.mouse.move(900, 500, { steps: 10 });
  for (const delta of [-120, -120, 120, 120, 120]) await page.mouse.wheel(0, delta).then(() => app.idle());
}

/** From 100% to where cells are too small to be marked. */
async function zoomOut(app, page) {
  await page.mouse.move(900, 500);
  for (const key of "1-----") await page.keyboard.press(key).then(() => app.idle());
}

export async function measure(visit, inputs, made, report) {
  await reportTasks(visit, report, "`real/mz`", {
    "open and autosave": (app) => app.open(made.real("mz")),
    "show other maps": async (app) => {
      for (const number of [3, 31, 53, 100]) await app.showNumber(number);
    },
    "download a map": (app) => app.download(),
    "world view": (app) => app.button("World view").click(),
    "export to Godot": (app) => app.export({ Format: "Godot 4 project" }),
    reload,
  });
  await reportTasks(visit, report, "4096×4096×4", {
    "open and autosave": (app) => app.open(...inputs.tmx(4096, 4)),
    fill: async (app) => {
      await app.pick(10, [3, 2]);
      await app.button(/^Layer 4/, app.inspector).click();
      await app.button("Fill").click();
      await app.stroke(32, [[2048, 2048]]);
    },
    turn: async (app, page) => {
      await page.keyboard.press("Control+a");
      await page.keyboard.press("z");
    },
    undo: (app, page) => page.keyboard.press("Control+z"),
    reload,
    "project properties": (app) => glance(app, () => app.menu("Project properties…")),
    "export dialog": (app) => glance(app, () => app.button("Export…").click()),
    "world view": async (app) => {
      await app.button("New map").click();
      await app.submit({}, "Create");
      await app.button("World view").click();
    },
    "change a tile's collision": async (app) => {
      await app.show("art");
      await app.field("Collision").selectOption({ label: "Whole tile" });
    },
    "cut its sheet anew": async (app) => {
      await app.type("Tile width", 64);
      await app.button("Cut", app.dialog).click({ timeout: 60_000 });
    },
    "delete its tileset": async (app) => {
      await app.tree.locator(".tilesets [aria-haspopup]").click();
      await app.page.getByRole("menuitem", { name: "Delete" }).click();
      await app.button("Delete", app.dialog).click();
    },
  });
  await reportTasks(visit, report, "256×256 regions", {
    "open and autosave": (app) => app.open(made.withRegions()),
    "zoom over them": (app, page) => app.button("Show regions").click().then(() => zoomOut(app, page)),
    "hold the map as a brush": async (app, page) => {
      await app.button("Select").click();
      await page.keyboard.press("Control+a");
      await saveStructure(app, "All");
      await app.button(/^All /, app.tree).click();
      await zoomOut(app, page);
    },
  });
  await reportTasks(visit, report, "256×256 isometric", {
    "open and autosave": (app) => app.open(...inputs.tmx(256, 1, "isometric")),
    "zoom over collision on every cell": async (app, page) => {
      await app.show("art");
      await page.keyboard.press("Control+a");
      await app.field("Collision").selectOption({ label: "Whole tile" });
      await app.show("isometric-256");
      await app.button("Show collision").click();
      await zoomOut(app, page);
    },
  });
  await reportTasks(visit, report, "4,096-tile sheet", {
    "open and autosave": (app) => app.open(inputs.sheet(64)),
    "point and zoom": pointAndZoom,
    "select all": (app, page) => page.keyboard.press("Control+a"),
    "find duplicates": (app) => glance(app, () => app.menu("Find duplicate tiles", "More tile actions")),
    download: (app) => app.download(),
  });
  await reportTasks(visit, report, "16-megapixel sheet", { "open and autosave": (app) => app.open(inputs.sheet(128)), reload });
  await reportTasks(visit, report, "1,670 maps", {
    "open and autosave": async (app, page) => {
      await app.drop(made.withMoreMaps("mz", 10));
      await page.locator(".workspace").waitFor({ timeout: 120_000 });
    },
    "world view": (app) => app.button("World view").click(),
  });
  // Up to 1,500 objects in view have outlines, which take longer to draw than the dots of more.
  for (const count of [1400, 100_000]) {
    await reportTasks(visit, report, `${count.toLocaleString("en")} objects`, {
      "open and autosave": (app) => app.open(made.objects(count)),
      "point and zoom": pointAndZoom,
      "move them all": async (app, page) => {
        await app.button(/^Things/, app.inspector).click();
        await page.keyboard.press("Control+a");
        await page.keyboard.press("ArrowRight");
      },
    });
  }
}

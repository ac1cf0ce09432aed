// For how long the page stands still while the user does the heaviest things.

import * as probes from "./probes.mjs";

const GAMES = ["2000", "2003", "xp", "vx", "vx-ace-whole", "mv", "mz"];

/** Does the steps in order, on one page, and gives each one's longest task. A step lasts until its autosave has ended. */
async function longestTasks(visit, steps) {
  const [app, tasks] = [await visit(probes.watchTasks), []];
  for (const [name, step] of Object.entries(steps)) {
    await app.page.evaluate(() => window.takeLongestTask());
    await step(app, app.page);
    await app.idle();
    await app.page.getByText("Saved in this browser").waitFor({ timeout: 120_000 });
    await app.page.waitForTimeout(1000);
    tasks.push({ name, ms: await app.page.evaluate(() => window.takeLongestTask()) });
  }
  await app.page.close();
  return tasks;
}

function reportLongest(report, subject, tasks, atMost) {
  const { name, ms } = tasks.toSorted((a, b) => a.ms - b.ms).at(-1);
  report({ work: `${subject}, the worst of ${tasks.length} steps: ${name}`, measure: "longest task", ours: ms, unit: "ms", atMost });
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

export async function measure(visit, inputs, made, report) {
  const onGames = [];
  for (const game of GAMES) {
    const tasks = await longestTasks(visit, {
      "open and autosave": (app) => app.open(made.real(game)),
      "show other maps": async (app) => {
        for (const map of (await app.tree.getByRole("button", { name: / \d{3} · / }).all()).slice(0, 8)) await map.click().then(() => app.idle());
      },
      "point and zoom": pointAndZoom,
      "download a map": (app) => app.download(),
      play: async (app, page) => {
        await app.button("Play").click();
        await page.waitForTimeout(1000);
        await page.keyboard.press("Escape");
      },
      "find a command": (app) => app.command("Zoom in"),
      "world view": (app) => app.button("World view").click(),
      "export to Godot": (app) => app.export({ Format: "Godot 4 project" }),
      "export its text": (app) => app.export({ Format: "Text and tables (.txt, .csv)" }),
      search: async (app, page) => {
        await app.button("Search").click();
        await page.getByRole("searchbox").pressSequentially("the");
      },
      reload,
    });
    onGames.push(...tasks.map(({ name, ms }) => ({ name: `\`real/${game}\`, ${name}`, ms })));
  }
  reportLongest(report, "Real games", onGames, 100);

  const onLargestMap = await longestTasks(visit, {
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
  reportLongest(report, "4096×4096×4", onLargestMap);
}

// How smoothly the page pans, zooms, paints and plays.

import * as probes from "./probes.mjs";
import { inTurns, median } from "./timing.mjs";

const ROUNDS = 7;
const FRAME_MS = 16;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Opens files, and has `prepare` bring the page to where the timing starts. */
async function inView(visit, files, prepare) {
  const app = await visit(probes.timeOwnWork);
  const { page } = app;
  await app.open(...files);
  await page.getByText("Saved in this browser").waitFor();
  await prepare(app);
  const frame = () => page.evaluate(() => window.nextFrame());
  return {
    page,
    async zoom(turns, delta) {
      for (let turn = 0; turn < turns; turn++) await page.mouse.wheel(0, delta).then(frame);
    },
    async drag(points, button = "left") {
      await page.mouse.move(...points[0]);
      await page.mouse.down({ button });
      for (const point of points) await page.mouse.move(...point).then(frame);
      await page.mouse.up({ button });
    },
    /** The work of each frame of an action, its autosave included. */
    async frames(action) {
      await page.waitForTimeout(400);
      await page.evaluate(() => window.takeFrames());
      await action();
      await page.waitForTimeout(400);
      return page.evaluate(() => window.takeFrames());
    },
  };
}

const wave = (steps) => Array.from({ length: steps }, (_, step) => [400 + (1100 * step) / steps, 550 + 300 * Math.sin(step / 5)]);

/** A map at actual size, with a tile in hand. */
const mapInView = (visit, files) => inView(visit, files, (app) => app.pick(10, [3, 2]).then(() => app.page.keyboard.press("1")));

/** Drags from 100% down to the whole map. */
const atEachZoom = (view, button) => async () => {
  await view.page.keyboard.press("1");
  for (let level = 0; level < 8; level++) await view.drag(wave(30), button).then(() => view.zoom(1, 120));
};

const inAndOut = (view) => async () => {
  for (const [x, y] of wave(5)) await view.page.mouse.move(x, y).then(() => view.zoom(10, -120)).then(() => view.zoom(10, 120));
};

async function reportFrames(report, work, view, action) {
  const frames = await view.frames(action);
  const share = (100 * frames.filter((ms) => ms <= FRAME_MS).length) / frames.length;
  report({ work, measure: `frames within ${FRAME_MS} ms (of ${frames.length})`, ours: share, unit: "%", atLeast: 95 });
}

async function mapWork(visit, inputs, report) {
  const [large, small] = [await mapInView(visit, inputs.tmx(1000, 4)), await mapInView(visit, inputs.tmx(50, 4))];
  const strokeAndUndo = (view) => async () => {
    const undo = view.page.getByRole("button", { name: "Undo" });
    const frames = await view.frames(async () => {
      await view.drag(wave(30));
      await view.page.waitForTimeout(400);
      if (await undo.isDisabled()) throw new Error("the stroke painted nothing");
      await view.page.keyboard.press("Control+z");
    });
    return sum(frames);
  };
  const [ours, peer] = (await inTurns(ROUNDS, strokeAndUndo(large), strokeAndUndo(small))).map(median);
  report({ work: "A stroke and its undo, 1000×1000×4", measure: "own work", ours, peer, peerName: "50×50", unit: "ms", atMost: 1.5 });
  await small.page.close();

  await reportFrames(report, "Pan and zoom, 1000×1000×4", large, () => atEachZoom(large, "middle")().then(inAndOut(large)));
  await reportFrames(report, "Paint, 1000×1000×4", large, atEachZoom(large, "left"));
  await large.page.close();
}

/** Runs to and fro in the middle of a map, through walls so that the camera never rests. */
async function playing(visit, made, report, number, why) {
  const view = await inView(visit, [made.real("mz")], async (app) => {
    await app.showNumber(number);
    await app.field("Map canvas").hover();
    for (const key of "wt") await app.page.keyboard.press(key);
    await app.idle();
  });
  const { keyboard } = view.page;
  await reportFrames(report, `Play, map ${number} of \`real/mz\` (${why})`, view, async () => {
    for (const key of ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowDown"]) {
      await keyboard.press("q");
      await keyboard.down(key);
      await view.page.waitForTimeout(1500);
      await keyboard.up(key);
    }
    const steps = Number(await view.page.locator('dt:text-is("Steps") + dd').textContent());
    if (steps < 10) throw new Error(`the player took only ${steps} steps`);
  });
  await view.page.close();
}

export async function measure(visit, inputs, made, report) {
  await mapWork(visit, inputs, report);

  const objects = await inView(visit, [made.objects(10_000)], (app) => app.idle());
  await reportFrames(report, "Pan, 10,000 objects", objects, atEachZoom(objects, "middle"));
  await objects.page.close();

  const world = await inView(visit, [made.real("mz")], (app) => app.button("World view").click());
  await reportFrames(report, "Pan and zoom, the world of `real/mz`", world, () => world.drag(wave(90), "middle").then(inAndOut(world)));
  await world.page.close();

  await playing(visit, made, report, 90, "128 moving people");
  await playing(visit, made, report, 118, "180 events");
}

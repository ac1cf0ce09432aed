// The built site in Chromium, against the browser's own reading and encoding, and against itself on a small map.

import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { App } from "../tests/browser/support/app.js";
import { CHROMIUM } from "../tests/browser/support/browsers.js";
import { gzippedSize, serve } from "../tests/browser/support/site.js";
import * as probes from "./probes.mjs";
import { median } from "./timing.mjs";

const ROUNDS = 7;
const FRAME_MS = 16;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Runs tasks in turn, round after round, and gives each one's results. */
async function inTurns(...tasks) {
  const results = tasks.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, task] of tasks.entries()) results[index].push(await task());
  }
  return results;
}

async function encoding(visit, inputs, report) {
  const [sheet, app] = [inputs.sheet(64), await visit()];
  await app.open(sheet);
  await app.saved();
  const base64 = readFileSync(sheet).toString("base64");
  const [ours, peer] = await inTurns(() => app.page.evaluate(probes.timeDownload), () => app.page.evaluate(probes.timeConvertToBlob, base64));
  const [row, time] = [{ work: "4,096-tile sheet to PNG", peerName: "convertToBlob" }, (runs) => median(runs.map(({ ms }) => ms))];
  report({ ...row, measure: "time", ours: time(ours), peer: time(peer), unit: "ms", atMost: 1 });
  report({ ...row, measure: "file", ours: ours[0].size, peer: peer[0].size, unit: "bytes", atMost: 0.8 });
  await app.page.close();
}

async function firstPage(visit, inputs, report) {
  const tst = inputs.tst(65535);
  const dropWith = (probe) => async () => {
    const app = await visit();
    await app.page.evaluate(probe);
    await app.drop(tst);
    const elapsed = await app.page.evaluate(() => window.elapsed);
    await app.page.close();
    return elapsed;
  };
  const [ours, peer] = (await inTurns(dropWith(probes.timeFirstPage), dropWith(probes.timeRead))).map(median);
  report({ work: "Drop to first page, 65,535 tiles", measure: "time", ours, peer, peerName: "reading", unit: "ms", atMost: 2 });
}

/** A map at actual size, with a tile in hand. */
async function mapInView(visit, files) {
  const app = await visit(probes.timeOwnWork);
  const { page } = app;
  await app.open(...files);
  await page.getByText("Saved in this browser").waitFor();
  await app.pick(10, [3, 2]);
  await page.keyboard.press("1");
  const frame = () => page.evaluate(() => window.nextFrame());
  return {
    page,
    frame,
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
  const [ours, peer] = (await inTurns(strokeAndUndo(large), strokeAndUndo(small))).map(median);
  report({ work: "A stroke and its undo, 1000×1000×4", measure: "own work", ours, peer, peerName: "50×50", unit: "ms", atMost: 1.5 });
  await small.page.close();

  const zoom = async (turns, delta) => {
    for (let turn = 0; turn < turns; turn++) await large.page.mouse.wheel(0, delta).then(large.frame);
  };
  // From 100% down to the whole map.
  const atEachZoom = (action) => async () => {
    await large.page.keyboard.press("1");
    for (let level = 0; level < 8; level++) await action().then(() => zoom(1, 120));
  };
  const actions = {
    Pan: atEachZoom(() => large.drag(wave(30), "middle")),
    Zoom: async () => {
      for (const [x, y] of wave(5)) await large.page.mouse.move(x, y).then(() => zoom(10, -120)).then(() => zoom(10, 120));
    },
    Paint: atEachZoom(() => large.drag(wave(30))),
  };
  for (const [name, action] of Object.entries(actions)) {
    const frames = await large.frames(action);
    const share = (100 * frames.filter((ms) => ms <= FRAME_MS).length) / frames.length;
    report({ work: `${name}, 1000×1000×4`, measure: `frames within ${FRAME_MS} ms (of ${frames.length})`, ours: share, unit: "%", atLeast: 95 });
  }
  await large.page.close();
}

export async function measure(inputs, report) {
  const [site, browser] = [await serve(), await chromium.launch(CHROMIUM)];
  const visit = async (probe) => {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, serviceWorkers: "block" });
    if (probe) await page.addInitScript(probe);
    const app = new App(page);
    await app.visit(site.url);
    return app;
  };
  try {
    for (const part of [encoding, firstPage, mapWork]) await part(visit, inputs, report);
    report({ work: "First visit", measure: "every file, gzipped", ours: gzippedSize() / 1000, unit: "KB", atMost: 900 });
  } finally {
    await browser.close();
    site.close();
  }
}

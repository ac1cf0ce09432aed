// Whole games in the page: beside the command, and beside the release.

import { rmSync } from "node:fs";
import { join } from "node:path";
import * as probes from "./probes.mjs";
import { inTurns, median, run } from "./timing.mjs";

const ROUNDS = 5;

async function exporting(visit, { retile, folder }, mz, report) {
  const [app, output] = [await visit(), join(folder, "beside-the-page")];
  await app.open(mz);
  await app.saved();
  const inPage = async () => {
    await app.button("Export…").click();
    await app.fill({ "What to export": "The whole project" });
    await app.page.waitForTimeout(1000);
    await app.page.evaluate(probes.timeExport);
    await app.button("Download", app.dialog).click();
    return app.page.evaluate(() => window.elapsed);
  };
  const command = () => {
    rmSync(output, { recursive: true, force: true });
    return run([retile, "convert", mz, "--to", "png", "--in-game", "-o", output]).ms;
  };
  const [ours, peer] = (await inTurns(ROUNDS, inPage, command)).map(median);
  report({ work: "`real/mz` to PNG in the page", measure: "time", ours, peer, peerName: "the command", unit: "ms", atMost: 1.5 });
  await app.page.close();
}

async function opening(visit, work, path, atMost, report) {
  const drop = (site) => async () => {
    const app = await site();
    await app.page.evaluate(probes.timeOpening);
    await app.drop(path);
    const elapsed = await app.page.evaluate(() => window.elapsed);
    await app.page.close();
    return elapsed;
  };
  const [ours, peer] = (await inTurns(ROUNDS, drop(visit), drop(visit.released))).map(median);
  report({ work, measure: "time", ours, peer, peerName: "the release", unit: "ms", atMost });
}

/** Times each key of a phrase, from the field's event until the hits are laid out, and reports the slowest. */
async function searching(visit, work, path, atMost, report) {
  const app = await visit();
  await app.open(path);
  await app.saved();
  await app.button("Search").click();
  const field = app.page.getByRole("searchbox");
  await field.fill("sandwich");
  await app.idle();
  const type = (input) =>
    Array.from("the door", (_, last) => {
      input.value = "the door".slice(0, last + 1);
      const start = performance.now();
      input.dispatchEvent(new Event("input", { bubbles: true }));
      input.getBoundingClientRect();
      return performance.now() - start;
    });
  const slowest = [];
  for (let round = 0; round < ROUNDS; round++) slowest.push(Math.max(...(await field.evaluate(type))));
  report({ work, measure: "slowest key", ours: median(slowest), unit: "ms", atMost });
  await app.page.close();
}

export async function measure(visit, inputs, made, report) {
  await opening(visit, "Drop to editing, `real/mz`", made.real("mz"), 0.5, report);
  await opening(visit, "Drop to editing, ten times its maps", made.withMoreMaps("mz", 10), 0.5, report);
  await opening(visit, "Drop to editing, 65,535 tiles", inputs.tst(65535), 1.1, report);
  await exporting(visit, inputs, made.real("mz"), report);
  await searching(visit, "Searching `real/mz`", made.real("mz"), 33, report);
  await searching(visit, "Searching ten times `real/mz`", made.withMoreMaps("mz", 10), 100, report);
}

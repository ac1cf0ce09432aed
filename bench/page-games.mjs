// Whole games in the page: beside the command, and beside a tenth of the maps.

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

export async function measure(visit, inputs, made, report) {
  await exporting(visit, inputs, made.real("mz"), report);

  const firstMap = (game) => async () => {
    const app = await visit();
    await app.page.evaluate(probes.timeFirstPage);
    await app.page.evaluate(probes.timeFirstPage, { name: "editable", selector: ".workspace" });
    await app.drop(game);
    const times = await app.page.evaluate(async () => ({ shown: await window.elapsed, editable: await window.editable }));
    await app.page.close();
    return times;
  };
  const runs = await inTurns(ROUNDS, firstMap(made.withMoreMaps("mz", 10)), firstMap(made.real("mz")));
  const row = (moment) => {
    const [ours, peer] = runs.map((times) => median(times.map((time) => time[moment])));
    return { measure: "time", ours, peer, peerName: "`real/mz`", unit: "ms" };
  };
  report({ ...row("shown"), work: "Drop to first map, ten times the maps", atMost: 2 });
  report({ ...row("editable"), work: "Drop to editing, ten times the maps", atMost: 12 });
}

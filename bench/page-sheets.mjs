// Tilesets in the page, against the browser's own reading and encoding, and against the release.

import { readFileSync } from "node:fs";
import * as probes from "./probes.mjs";
import { inTurns, median } from "./timing.mjs";

const ROUNDS = 7;

async function encoding(visit, inputs, report) {
  const [sheet, app, old] = [inputs.sheet(64), await visit(), await visit.released()];
  for (const one of [app, old]) await one.open(sheet).then(() => one.saved());
  const base64 = readFileSync(sheet).toString("base64");
  const download = ({ page }) => () => page.evaluate(probes.timeDownload);
  const [ours, before, peer] = await inTurns(ROUNDS, download(app), download(old), () => app.page.evaluate(probes.timeConvertToBlob, base64));
  const [row, time] = [{ work: "4,096-tile sheet to PNG", peerName: "convertToBlob" }, (runs) => median(runs.map(({ ms }) => ms))];
  report({ ...row, measure: "time", ours: time(ours), peer: time(peer), unit: "ms", atMost: 0.5 });
  report({ ...row, measure: "time", ours: time(ours), peer: time(before), peerName: "the release", unit: "ms", atMost: 1.1 });
  report({ ...row, measure: "file", ours: ours[0].size, peer: peer[0].size, unit: "bytes", atMost: 0.8 });
  for (const { page } of [app, old]) await page.close();
}

async function firstPage(visit, inputs, report) {
  const tst = inputs.tst(65535);
  const dropWith = (probe, open = visit, options = {}) => async () => {
    const app = await open();
    await app.page.evaluate(probe, options);
    await app.drop(tst);
    const elapsed = await app.page.evaluate(() => window.elapsed);
    await app.page.close();
    return elapsed;
  };
  const toEditing = dropWith(probes.timeFirstPage, visit, { selector: ".workspace .stage" });
  const drops = [dropWith(probes.timeFirstPage), toEditing, dropWith(probes.timeFirstPage, visit.released), dropWith(probes.timeRead)];
  const [ours, editing, before, peer] = (await inTurns(ROUNDS, ...drops)).map(median);
  report({ work: "Drop to first page, 65,535 tiles", measure: "time", ours, peer, peerName: "reading", unit: "ms", atMost: 1.15 });
  const row = { work: "Drop to editing, 65,535 tiles", measure: "time", ours: editing, unit: "ms" };
  report({ ...row, peer, peerName: "reading" });
  report({ ...row, peer: before, peerName: "the release", atMost: 1.1 });
}

export async function measure(visit, inputs, made, report) {
  await encoding(visit, inputs, report);
  await firstPage(visit, inputs, report);
}

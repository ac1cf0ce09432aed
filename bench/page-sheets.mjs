// Tilesets in the page, against the browser's own reading and encoding.

import { readFileSync } from "node:fs";
import * as probes from "./probes.mjs";
import { inTurns, median } from "./timing.mjs";

const ROUNDS = 7;

async function encoding(visit, inputs, report) {
  const [sheet, app] = [inputs.sheet(64), await visit()];
  await app.open(sheet);
  await app.saved();
  const base64 = readFileSync(sheet).toString("base64");
  const [ours, peer] = await inTurns(ROUNDS, () => app.page.evaluate(probes.timeDownload), () => app.page.evaluate(probes.timeConvertToBlob, base64));
  const [row, time] = [{ work: "4,096-tile sheet to PNG", peerName: "convertToBlob" }, (runs) => median(runs.map(({ ms }) => ms))];
  report({ ...row, measure: "time", ours: time(ours), peer: time(peer), unit: "ms", atMost: 0.5 });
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
  const [ours, peer] = (await inTurns(ROUNDS, dropWith(probes.timeFirstPage), dropWith(probes.timeRead))).map(median);
  report({ work: "Drop to first page, 65,535 tiles", measure: "time", ours, peer, peerName: "reading", unit: "ms", atMost: 1.15 });
}

export async function measure(visit, inputs, made, report) {
  await encoding(visit, inputs, report);
  await firstPage(visit, inputs, report);
}

// Measures Retile beside its peers, and fails where a target is missed: node bench/run.mjs [PART...]

import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import * as atlas from "./atlas.mjs";
import { inBrowser, reportFirstVisit } from "./browser.mjs";
import { Games } from "./game-inputs.mjs";
import * as games from "./games.mjs";
import { Inputs } from "./inputs.mjs";
import * as native from "./native.mjs";
import * as opening from "./opening.mjs";
import * as frames from "./page-frames.mjs";
import * as pageGames from "./page-games.mjs";
import * as sheets from "./page-sheets.mjs";
import * as tasks from "./page-tasks.mjs";
import * as writers from "./writers.mjs";

const inPage = (part) => (...parameters) => inBrowser(part.measure, ...parameters);
const PARTS = {
  native: (inputs, made, report) => native.measure(inputs, report),
  games: games.measure,
  opening: opening.measure,
  writers: writers.measure,
  atlas: atlas.measure,
  "page-sheets": inPage(sheets),
  "page-frames": inPage(frames),
  "page-games": inPage(pageGames),
  "page-tasks": inPage(tasks),
  "page-size": (inputs, made, report) => reportFirstVisit(report),
};

const root = join(import.meta.dirname, "..");
const partsNamed = (name) => Object.keys(PARTS).filter((part) => part === name || (name === "browser" && part.startsWith("page-")));
const wanted = process.argv.length > 2 ? process.argv.slice(2).map(partsNamed) : [Object.keys(PARTS)];
if (!process.env.RETILE_CORPUS || wanted.some((parts) => parts.length === 0)) {
  console.error(`Usage: RETILE_CORPUS=FOLDER node bench/run.mjs [browser|${Object.keys(PARTS).join("|")}]... See docs/performance.md.`);
  process.exit(2);
}

const number = (value) => value.toLocaleString("en", value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** Prints a row. With a peer, the limit is on our figure over the peer's; without, on our figure. */
function report({ work, measure, ours, peer, peerName, unit, atMost = Infinity, atLeast = 0 }) {
  const alone = peer === undefined;
  const [judged, suffix] = alone ? [ours, ` ${unit}`] : [ours / peer, "×"];
  const met = judged <= atMost && judged >= atLeast;
  const target = atMost < Infinity ? `≤ ${number(atMost)}` : `≥ ${number(atLeast)}`;
  const beside = alone ? ["", ""] : [`${number(peer)} ${unit} (${peerName})`, number(judged) + suffix];
  const verdict = atMost < Infinity || atLeast > 0 ? [target + suffix, met ? "met" : "**missed**"] : ["", ""];
  const cells = [work, measure, `${number(ours)} ${unit}`, ...beside, ...verdict];
  console.log(`| ${cells.join(" | ")} |`);
  if (!met) process.exitCode = 1;
}

const folder = mkdtempSync(join(tmpdir(), "retile-bench-"));
try {
  const art = join(process.env.RETILE_CORPUS, "real/rpg-toolkit/Tiles/default.tst");
  const inputs = new Inputs(art, folder, root);
  const made = new Games(process.env.RETILE_CORPUS, inputs);
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores\n`);
  console.log(`| Work | Measure | Retile | Beside | Ratio | Target | |\n|${" --- |".repeat(7)}`);
  for (const part of wanted.flat()) await PARTS[part](inputs, made, report);
} finally {
  rmSync(folder, { recursive: true });
}

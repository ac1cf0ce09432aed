// Measures Retile beside its peers, and fails where a target is missed: node bench/run.mjs [native|games|browser]

import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import * as browser from "./browser.mjs";
import { Games } from "./game-inputs.mjs";
import * as games from "./games.mjs";
import { Inputs } from "./inputs.mjs";
import * as native from "./native.mjs";

const root = join(import.meta.dirname, "..");
const [only] = process.argv.slice(2);
if (!process.env.RETILE_CORPUS || ![undefined, "native", "games", "browser"].includes(only)) {
  console.error("Usage: RETILE_CORPUS=FOLDER node bench/run.mjs [native|games|browser]. See docs/performance.md.");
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
  const cells = [work, measure, `${number(ours)} ${unit}`, ...beside, target + suffix, met ? "met" : "**missed**"];
  console.log(`| ${cells.join(" | ")} |`);
  if (!met) process.exitCode = 1;
}

const folder = mkdtempSync(join(tmpdir(), "retile-bench-"));
try {
  const art = join(process.env.RETILE_CORPUS, "real/rpg-toolkit/Tiles/default.tst");
  const inputs = new Inputs(art, folder, root);
  const [made, wanted] = [new Games(process.env.RETILE_CORPUS, inputs), (part) => [undefined, part].includes(only)];
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores\n`);
  console.log(`| Work | Measure | Retile | Beside | Ratio | Target | |\n|${" --- |".repeat(7)}`);
  if (wanted("native")) native.measure(inputs, report);
  if (wanted("games")) games.measure(inputs, made, report);
  if (wanted("browser")) await browser.measure(inputs, made, report);
} finally {
  rmSync(folder, { recursive: true });
}

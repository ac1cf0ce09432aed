// The atlas of a whole game, beside its in-game pictures.

import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { CHROMIUM } from "../tests/browser/support/browsers.js";
import { serve } from "../tests/browser/support/site.js";
import { compare } from "./timing.mjs";

function bytesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}

/** The bytes that a host without compression sends until the first map is sharp. */
async function firstLoad(folder) {
  const [host, browser, bodies] = [await serve(folder), await chromium.launch(CHROMIUM), []];
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    page.on("response", (response) => bodies.push(response.body()));
    await page.goto(host.url, { waitUntil: "networkidle" });
    await page.locator("#stage img").first().waitFor();
    return (await Promise.all(bodies)).reduce((sum, body) => sum + body.length, 0);
  } finally {
    await browser.close();
    host.close();
  }
}

export async function measure({ retile, folder }, games, report) {
  const [work, peerName, outputs] = ["`real/mz` to an atlas", "in-game PNGs", ["atlas", "in-game"].map((name) => join(folder, name))];
  const to = (output, ...format) => [retile, "convert", games.real("mz"), "-o", output, "--to", ...format];
  const tidy = () => outputs.forEach((output) => rmSync(output, { recursive: true, force: true }));
  const [ours, peer] = compare([to(outputs[0], "atlas"), to(outputs[1], "png", "--in-game", "--maps-only")], 7, tidy);
  report({ work, measure: "time", ours: ours.ms, peer: peer.ms, peerName, unit: "ms", atMost: 1.5 });
  report({ work, measure: "files", ours: bytesIn(outputs[0]), peer: bytesIn(outputs[1]), peerName, unit: "bytes", atMost: 1.2 });
  report({ work, measure: "loaded for the first map", ours: (await firstLoad(outputs[0])) / 1000, unit: "KB", atMost: 1000 });
}

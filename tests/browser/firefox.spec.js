// Playwright needs a Firefox build of its own, so Puppeteer drives the system's.

import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import puppeteer from "puppeteer-core";
import { corpus, expect, file, test } from "./support/app.js";
import { onPath } from "./support/browsers.js";
import { expectSame, numberedTst } from "./support/pictures.js";

for (const protection of [false, true]) {
  test(`the main job works in Firefox, with fingerprint protection ${protection ? "on" : "off"}`, async ({ site }) => {
    const [source, downloads] = [corpus("real/rpg-toolkit/Tiles/default.tst"), test.info().outputPath("downloads")];
    mkdirSync(downloads, { recursive: true });
    const extraPrefsFirefox = { "privacy.resistFingerprinting": protection, "browser.download.folderList": 2, "browser.download.dir": downloads };
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox-esr", "firefox"), extraPrefsFirefox });
    const downloaded = async (name) => {
      const path = join(downloads, name);
      await expect.poll(() => existsSync(path) && statSync(path).size > 0 && !existsSync(`${path}.part`)).toBe(true);
      return readFileSync(path);
    };
    try {
      const page = await browser.newPage();
      await page.setViewport({ width: 1400, height: 900 });
      await page.goto(site.url);
      await page.waitForSelector(".welcome");
      await (await page.$("#pick-files")).uploadFile(source);
      await page.waitForSelector("::-p-text(Page 1 of 1)");
      await page.locator("button[title^='Download PNG']").click();
      expectSame(await downloaded("default.png"), corpus("expected/rpg-toolkit/default.png"));

      await page.waitForSelector("::-p-text(Saved in this browser)");
      await page.reload();
      await page.waitForSelector("::-p-text(Page 1 of 1)");
      const comesBackWhole = async (path) => {
        await page.locator("button[title^='Export']").click();
        const option = await page.waitForSelector("option::-p-text(RPG Toolkit)");
        await page.select("dialog select", await option.evaluate(({ value }) => value));
        await page.locator("dialog button[type=submit]:enabled").click();
        expect((await downloaded(basename(path))).equals(readFileSync(path))).toBe(true);
      };
      await comesBackWhole(source);

      // It is read in several pieces.
      const large = file("large.tst", numberedTst(2000));
      await (await page.$("#pick-files")).uploadFile(large);
      await page.waitForSelector("::-p-text(2,000)");
      await comesBackWhole(large);
    } finally {
      await browser.close();
    }
  });
}

// The atlas: exported in the page, and then read from a disk and from a sub-path.

import AxeBuilder from "@axe-core/playwright";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { App, expect, file, test as base, unzip } from "./support/app.js";
import { onPath } from "./support/browsers.js";
import { HOSTILE, smallGame } from "./support/small-game.js";
import { serve } from "./support/site.js";

let exported;

const test = base.extend({
  /** The atlas of the small game, by its address on the disk and on a host. */
  atlas: async ({ browser, site }, use) => {
    if (!exported) {
      const app = new App(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
      await app.visit(site.url);
      await app.open(file("game.zip", smallGame()));
      exported = unzip(await app.export({ Format: "Atlas (a website)", Title: `Isles ${HOSTILE}`, "Credit line": `By ${HOSTILE}` }));
      await app.page.close();
    }
    const paths = Object.entries(exported).map(([name, bytes]) => file(join("an atlas #1", name), bytes));
    const index = paths.find((path) => path.endsWith("index.html"));
    const host = await serve(dirname(index));
    await use({ index, disk: pathToFileURL(index).href, "sub-path": host.url });
    host.close();
  },
});

const picturesLoaded = () => {
  const pictures = [...document.querySelectorAll("#stage img")];
  return pictures.length > 0 && pictures.every((picture) => picture.naturalWidth > 0);
};

for (const place of ["disk", "sub-path"]) {
  test(`from a ${place}, markers, search, items and links work, and the game's text stays text`, async ({ atlas, page }) => {
    const [faults, home] = [[], new URL(".", atlas[place]).href];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
    const [stage, panel, title] = [page.locator("#stage"), page.getByRole("region", { name: "Details" }), page.getByRole("heading", { level: 2 })];
    await page.goto(atlas[place]);
    await page.waitForFunction(picturesLoaded);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Isles ${HOSTILE}`);
    await expect(page.getByRole("contentinfo")).toContainText(`By ${HOSTILE}`);
    await expect(page.getByRole("navigation").locator("#tree a")).toHaveText(["Harbour", `Cave ${HOSTILE}`]);

    await expect(stage.getByRole("link")).toHaveCount(5);
    await panel.getByRole("checkbox", { name: "Chests 1" }).uncheck();
    await expect(stage.getByRole("link")).toHaveCount(4);
    await stage.getByRole("link", { name: "Door to Cave" }).click();
    await expect(title).toHaveText(`Cave ${HOSTILE}`);
    await page.goBack();
    await expect(title).toHaveText("Harbour");

    await page.getByRole("searchbox").pressSequentially("CAFE is shut");
    await page.reload();
    await page.getByRole("region", { name: "Search results" }).getByRole("link", { name: /café is shut.*Harbour/ }).click();
    await page.reload();
    await expect(title).toHaveText("Guard");
    await expect(panel).toContainText(HOSTILE);
    await page.goBack();
    await page.goBack();
    await expect(page.getByRole("searchbox")).toHaveValue("");

    await stage.getByRole("link", { name: "Shop: Shop" }).click();
    await panel.getByRole("link", { name: /Potion.*50 G/ }).click();
    await expect(title).toHaveText(`Potion ${HOSTILE}`);
    await expect(panel.getByRole("listitem")).toHaveText([/Harbour.*×2/, /Harbour.*50 G/]);
    await page.getByRole("link", { name: "World" }).click();
    await stage.getByRole("link", { name: "Cave" }).click();
    await expect(title).toHaveText(`Cave ${HOSTILE}`);
    await page.goto(`${atlas[place]}#map=Map001`);
    await expect(title).toHaveText("Harbour");
    await page.goto(`${atlas[place]}#map=__proto__&marker=x&at=,`);
    await expect(title).toHaveText("Not in this atlas");
    await expect(page.locator("i")).toHaveCount(0);
    expect(faults).toEqual([]);
  });

  test(`from a ${place}, it works in Firefox`, async ({ atlas }) => {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: onPath("firefox-esr", "firefox") });
    try {
      const page = await browser.newPage();
      await page.setViewport({ width: 1400, height: 900 });
      await page.goto(atlas[place]);
      await page.waitForFunction(picturesLoaded);
      await page.click("#stage [aria-label^='Door']");
      await page.waitForSelector("h2::-p-text(Cave)");
      await page.evaluate(() => history.back());
      await page.waitForSelector("h2::-p-text(Harbour)");
      await page.type("#search", "shut");
      await page.locator("#results a").click();
      await page.waitForSelector(".talk");
      await page.reload();
      expect(await (await page.waitForSelector(".talk")).evaluate((node) => node.textContent)).toContain(HOSTILE);
      expect(await page.$("i")).toBeNull();
    } finally {
      await browser.close();
    }
  });
}

test("the keyboard reaches everything, and a large map loads only the pieces in view", async ({ atlas, page }) => {
  const pieces = new Set();
  page.on("request", (request) => request.url().includes("map002_0_") && pieces.add(request.url()));
  await page.goto(atlas["sub-path"]);
  await page.keyboard.press("/");
  await page.keyboard.type("cave");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 2 })).toContainText("Cave");
  await page.waitForFunction(picturesLoaded);
  expect(pieces.size).toBe(0);
  await page.locator("#stage").focus();
  for (const key of "++++") await page.keyboard.press(key);
  await expect(page.locator("#stage img:not(.crisp)")).toHaveCount(0);
  const [first] = await page.locator("#stage img").all();
  const before = (await first.boundingBox()).x;
  await page.keyboard.press("ArrowLeft");
  await expect.poll(async () => (await first.boundingBox()).x).toBe(before + 80);
  const all = Object.keys(exported).filter((name) => name.includes("map002_0_"));
  expect(pieces.size).toBeLessThan(all.length);
  expect(readFileSync(atlas.index, "utf8").match(/stay their owners/g)).toHaveLength(1);
});

test("a result keeps the focus when the lines arrive", async ({ atlas, page }) => {
  let arrive;
  const due = new Promise((resolve) => (arrive = resolve));
  await page.route("**/talks.js", (route) => due.then(() => route.continue()));
  await page.goto(atlas["sub-path"]);
  await page.keyboard.press("/");
  await page.keyboard.type("cave");
  await page.keyboard.press("ArrowDown");
  const early = await page.locator("#results a:focus").elementHandle();
  arrive();
  await page.waitForFunction((link) => !link.isConnected, early);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 2 })).toContainText("Cave");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test("fingers move and zoom the map, and the tree and the results give way to it", async ({ atlas, page }) => {
    await page.goto(atlas.disk);
    await expect(page.locator("#stage img")).toHaveCount(1);
    const [session, box] = [await page.context().newCDPSession(page), () => page.locator("#stage img").boundingBox()];
    const gesture = async (...steps) => {
      const touch = (type, xs) => session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
      for (const [index, xs] of steps.entries()) await touch(index === 0 ? "touchStart" : "touchMove", xs);
      await touch("touchEnd", []);
    };
    const before = await box();
    await gesture([100], [130], [160]);
    await expect.poll(async () => (await box()).x).toBeCloseTo(before.x + 60, 0);
    await gesture([130, 230], [105, 255], [80, 280]);
    await expect.poll(async () => (await box()).width / before.width).toBeCloseTo(2, 1);

    await page.getByRole("button", { name: "Maps and items" }).tap();
    await page.getByRole("navigation").getByRole("link", { name: "Cave" }).tap();
    await expect(page.getByRole("heading", { level: 2 })).toContainText("Cave");
    await page.getByRole("searchbox").fill("guard");
    await page.getByRole("link", { name: "Guard Person · Harbour" }).tap();
    await expect(page.locator("#stage .chosen")).toBeInViewport();
    await expect(page.locator("#side")).toBeHidden();
  });
});

for (const [colorScheme, width] of [["light", 1440], ["dark", 1440], ["light", 320]]) {
  test(`no view fails the accessibility check or overflows: ${colorScheme}, ${width} px`, async ({ atlas, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 700 });
    const views = { "": ".legend", "map=map001&marker=2": ".talk", "q=o": "#results a", "view=world": ".place", "view=items": ".cards", "item=item-1": ".description" };
    for (const [view, part] of Object.entries(views)) {
      await page.goto(`${atlas["sub-path"]}#${view}`);
      await page.locator(part).first().waitFor();
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
      expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), view).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(width);
    }
  });
}

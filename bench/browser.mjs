// The built site in Chromium.

import { chromium } from "@playwright/test";
import { App } from "../tests/browser/support/app.js";
import { CHROMIUM } from "../tests/browser/support/browsers.js";
import { gzippedSize, serve } from "../tests/browser/support/site.js";

/** `measure` is that of one of the `page-` files. */
export async function inBrowser(measure, ...parameters) {
  const [site, browser] = [await serve(), await chromium.launch(CHROMIUM)];
  const visit = async (probe) => {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 }, serviceWorkers: "block" });
    if (probe) await page.addInitScript(probe);
    const app = new App(page);
    await app.visit(site.url);
    return app;
  };
  try {
    await measure(visit, ...parameters);
  } finally {
    await browser.close();
    site.close();
  }
}

export function reportFirstVisit(report) {
  report({ work: "First visit", measure: "every file, gzipped", ours: gzippedSize() / 1000, unit: "KB", atMost: 2000 });
}

// Hostile files and text. The `app` fixture also fails any test in which a request leaves the site.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { App, expect, file, test, unzip } from "./support/app.js";
import { numberedTst } from "./support/pictures.js";
import { ROOT } from "./support/site.js";

const MARKUP = `<img src=x onerror="window.broken=1"> & é/日本`;

test("markup in names stays text, in the page and in files", async ({ app, page }) => {
  await app.open(file("<b>bold&amp;.tst", numberedTst(2)), file("<i>.txt", "nothing"));
  await expect(app.tree).toContainText("<b>bold&amp;");
  await expect(app.messages).toContainText("<i>.txt");
  await app.button("New map").click();
  await app.submit({ Name: MARKUP }, "Create");
  await expect(app.tree).toContainText(MARKUP);
  expect(await page.locator("#app img:not([src='logo.svg'], .thumbnail), #app i").count()).toBe(0);
  const names = Object.keys(unzip(await app.export({ Format: "Tiled (.tmx, .tsx)" })));
  expect(names.find((name) => name.endsWith(".tmx"))).toMatch(/^[^<>"/]*é_日本\.tmx$/);
});

test("only a web address becomes a link", async ({ app, page }) => {
  await app.open(file("a.tst", numberedTst(2)));
  await app.inspector.getByText("Tileset", { exact: true }).click();
  await app.type("Update address", "https://example.org/a.png");
  await expect(page.getByRole("link")).toHaveCount(1);
  await app.type("Update address", "javascript:alert(1)");
  await expect(page.locator("a[href^='javascript']")).toHaveCount(0);
});

test("the policy blocks inline scripts and other origins", async ({ page, site }) => {
  await new App(page).visit(site.url);
  const blocked = await page.evaluate(async () => {
    const violated = [];
    addEventListener("securitypolicyviolation", (event) => violated.push(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.broken = 1" }));
    // The test's own server, under another name.
    await fetch(location.href.replace("127.0.0.1", "localhost"), { mode: "no-cors" }).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 200));
    return [window.broken, ...violated];
  });
  expect(blocked).toEqual([undefined, "script-src-elem", "connect-src"]);
});

test("hostile files get their messages within a cap on memory, and nothing open is lost", async ({ app, page, site }) => {
  test.slow();
  await page.addInitScript(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...inputs) => {
      const made = await instantiateStreaming(...inputs);
      window.memory = made.instance.exports.memory;
      return made;
    };
  });
  await app.visit(site.url);
  const cases = readFileSync(join(ROOT, "tests/fixtures/hostile.tsv"), "utf8").trim().split("\n").map((line) => line.split("\t"));
  expect(cases.length).toBeGreaterThan(10);
  const refuse = async ([name, words]) => {
    await app.drop(join(ROOT, "tests/fixtures/hostile", name));
    await expect(await app.openMessages(), name).toContainText(words);
    await app.button("Clear").click();
    expect(await page.evaluate(() => window.memory.buffer.byteLength), name).toBeLessThan(128 << 20);
  };
  // A zipped project is read only while no other is open.
  const isProject = ([name]) => name.startsWith("project-");
  for (const each of cases.filter(isProject)) await refuse(each);
  await app.open(file("kept.tst", numberedTst(2)));
  for (const each of cases.filter((each) => !isProject(each))) await refuse(each);
  await expect(app.tree).toContainText("kept");
});

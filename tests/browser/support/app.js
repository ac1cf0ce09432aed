// The `app` fixture: the page, driven as a user would. Any error in it, or request that leaves it, fails the test.

import { test as base, expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { drop, serve } from "./site.js";

export { expect };

export function corpus(path) {
  test.skip(!process.env.RETILE_CORPUS, "RETILE_CORPUS is not set");
  const found = join(process.env.RETILE_CORPUS, path);
  expect(existsSync(found), `${found} exists`).toBe(true);
  return found;
}

/** Writes a file for this test, and returns its path. */
export function file(name, bytes) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

export const unzip = (bytes) => Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, data]) => [name, Buffer.from(data)]));

export class App {
  constructor(page) {
    this.page = page;
    this.dialog = page.locator("#app dialog[open]").last();
    this.messages = page.getByRole("list", { name: "Messages" });
    this.inspector = page.getByRole("complementary", { name: "Inspector" });
    this.tree = page.getByRole("navigation", { name: "Project" });
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(label, within = this.page) {
    return within.getByLabel(label, { exact: true });
  }

  async visit(url) {
    await this.page.goto(url);
    await this.page.locator(".welcome, .workspace").waitFor();
  }

  async drop(...paths) {
    await drop(this.page, paths);
  }

  /** Drops files that are expected to open. */
  async open(...paths) {
    await this.drop(...paths);
    await this.page.locator(".stage").waitFor({ timeout: 60_000 });
    await this.idle();
  }

  async openSample() {
    await this.button("Try the sample").click();
    await this.page.locator(".stage").waitFor();
    await this.idle();
  }

  /** Waits for drops and other long work, and for the next frames to be drawn. */
  async idle() {
    await expect(this.page.locator(".waiting")).toBeHidden({ timeout: 60_000 });
    await expect(this.page.locator("[aria-busy]")).toHaveCount(0, { timeout: 60_000 });
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }

  async saved() {
    await expect(this.page.getByText("Saved in this browser")).toBeVisible();
  }

  async show(name) {
    await this.tree.getByTitle(name, { exact: true }).click();
    await this.idle();
  }

  /** Shows an RPG Maker map by its number. */
  async showNumber(number) {
    await this.tree.getByRole("button", { name: new RegExp(` ${String(number).padStart(3, "0")} · `) }).click();
    await this.idle();
  }

  async expectTab(name) {
    await expect(this.page.locator(".tabs [aria-current=true]")).toContainText(name);
  }

  async menu(item, button = "Menu") {
    await this.button(button).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Runs the command that the search puts first for these words. */
  async command(words) {
    await this.page.keyboard.press("Control+k");
    await this.page.getByRole("combobox", { name: "Command" }).fill(words);
    await this.page.keyboard.press("Enter");
    await expect(this.page.getByRole("dialog", { name: "Find a command" })).toBeHidden();
  }

  /** Opens the Messages panel, which opens by itself only for what needs action. */
  async openMessages() {
    const toggle = this.button(/^\d+ messages?$/);
    if ((await toggle.getAttribute("aria-pressed")) === "false") await toggle.click();
    return this.messages;
  }

  async expectNoWarning() {
    await expect(this.page.locator(".message > :is(.warning, .error)")).toHaveCount(0);
  }

  async type(label, text, within) {
    await this.field(label, within).fill(String(text));
    await this.field(label, within).press("Tab");
  }

  /** Sets the open dialog's controls by their labels: lists to an option, boxes to a state, the rest to text. */
  async fill(values) {
    for (const [label, value] of Object.entries(values)) {
      const control = this.field(label, this.dialog);
      if (typeof value === "boolean") await control.setChecked(value);
      else if (await control.evaluate((node) => node.tagName === "SELECT")) await control.selectOption({ label: value });
      else await control.fill(String(value));
    }
  }

  async submit(values, verb) {
    await this.fill(values);
    await this.button(verb, this.dialog).click();
  }

  async download(action = () => this.button("Download PNG").click()) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: 100_000 }), action()]);
    return Object.assign(readFileSync(await download.path()), { name: download.suggestedFilename() });
  }

  async export(values) {
    await this.button("Export…").click();
    return this.download(() => this.submit(values, "Download"));
  }

  /** Where a point of the stage's content is in the window. */
  async onStage(x, y) {
    await this.idle();
    const canvas = this.page.locator(".stage > canvas[data-camera]");
    const [box, camera] = [await canvas.boundingBox(), JSON.parse(await canvas.getAttribute("data-camera"))];
    return [box.x + camera.x + x * camera.zoom, box.y + camera.y + y * camera.zoom];
  }

  /** Presses at the first place, drags through the others and lets go. Places count in steps of `unit` pixels. */
  async stroke(unit, places, options) {
    const points = [];
    for (const [x, y] of places) points.push(await this.onStage((x + 0.5) * unit, (y + 0.5) * unit));
    await this.page.mouse.move(...points[0]);
    await this.page.mouse.down(options);
    for (const point of points.slice(1)) await this.page.mouse.move(...point);
    await this.page.mouse.up(options);
  }

  /** Drags over a palette of so many columns, which must all be in view. */
  async pick(columns, from, to = from) {
    await this.idle();
    await this.page.getByLabel("Tiles to pick from").last().scrollIntoViewIfNeeded();
    const box = await this.page.getByLabel("Tiles to pick from").last().boundingBox();
    const side = Math.min(box.width / columns, 56);
    const point = ([x, y]) => [box.x + (x + 0.5) * side, box.y + (y + 0.5) * side];
    await this.page.mouse.move(...point(from));
    await this.page.mouse.down();
    await this.page.mouse.move(...point(to));
    await this.page.mouse.up();
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  app: async ({ page, context, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(site.url) || request.url().startsWith("blob:") || faults.push(request.url()));
    const app = new App(page);
    await app.visit(site.url);
    await use(app);
    if (!page.isClosed()) expect(await page.locator("#crash-cause").textContent()).toBe("");
    expect(faults).toEqual([]);
  },
});

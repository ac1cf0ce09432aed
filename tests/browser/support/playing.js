// A player for the page's Play mode.

import { expect } from "./app.js";

export class Player {
  /** `side` is that of a cell, in pixels. */
  constructor(app, side) {
    Object.assign(this, { app, side, page: app.page, box: app.field("Message box"), log: app.field("Play log") });
  }

  reading(name) {
    return this.app.inspector.locator("details", { has: this.log }).locator(`dt:text-is("${name}") + dd`);
  }

  /** Reads a message to its end. */
  async hears(words) {
    await expect(this.box).toContainText(words, { timeout: 30_000 });
    await this.page.keyboard.press("Enter");
  }

  async picks(answer) {
    await this.box.getByRole("button", { name: answer }).click({ timeout: 30_000 });
  }

  /** Reads on, and takes the first of any answers, until the player is free to walk. */
  async readsOn() {
    await this.app.idle();
    const isFree = async () => {
      if (await this.box.locator(".windows").count()) await this.page.keyboard.press("Enter");
      return (await this.app.button("End event").getAttribute("aria-disabled")) === "true";
    };
    await expect.poll(isFree, { intervals: [30], timeout: 90_000 }).toBe(true);
  }

  async taps(x, y) {
    await this.page.mouse.click(...(await this.app.onStage((x + 0.5) * this.side, (y + 0.5) * this.side)));
  }

  /** Taps a door, and again if a passer-by has stopped the player on the way. */
  async enters(name, x, y) {
    const tab = this.page.locator(".tabs [aria-current=true]");
    await expect(async () => {
      await this.readsOn();
      if (!(await tab.textContent()).includes(name)) await this.taps(x, y);
      await expect(tab).toContainText(name, { timeout: 8000 });
    }).toPass({ timeout: 60_000 });
  }

  async arrives(x, y) {
    await expect(this.reading("At")).toHaveText(`${x}, ${y}`, { timeout: 30_000 });
  }

  /** Presses an arrow key and lets it go at once. On a busy machine, the browser's own press can last two steps. */
  async steps(way) {
    await this.page.evaluate((key) => {
      for (const type of ["keydown", "keyup"]) {
        document.activeElement.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true, cancelable: true }));
      }
    }, `Arrow${way}`);
  }

  /** Steps by the arrow keys, as in "Up 3, Left 1", and waits for each to be taken. */
  async walks(steps) {
    for (const [way, count] of steps.split(", ").map((part) => part.split(" "))) {
      for (let step = 0; step < Number(count); step++) {
        const from = await this.reading("At").textContent();
        await this.steps(way);
        await expect(this.reading("At")).not.toHaveText(from, { timeout: 30_000 });
      }
    }
  }
}

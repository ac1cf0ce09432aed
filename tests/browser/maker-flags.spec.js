// Each mode under "Flags", checked against the bits that docs/rpg-maker.md lists.

import { expect, file, test } from "./support/app.js";
import { decode, numberedSheet, pixel } from "./support/pictures.js";
import { count, square } from "./support/screen.js";

/** A tile and the gap after it. */
const STEP = 33;
const RIGHT = { button: "right" };
const SET_MARK = [255, 226, 92, 255];

/** For each mode, tiles: the flags that one ends with, and its clicks as offsets from its middle. */
const MODES = {
  Passage: [[0xf, [0, 0]], [0x10, [0, 0], [0, 0]], [0x10, [0, 0, RIGHT]], [0, [0, 0], [0, 0], [0, 0]]],
  Directions: [[0x1, [0, 0.3]], [0x2, [-0.3, 0]], [0x4, [0.3, 0]], [0x8, [0, -0.3]], [0x9, [0, 0.3], [0, -0.3]]],
  Diagonals: [[0x10000, [-0.25, 0.25]], [0x20000, [0.25, 0.25]], [0x40000, [-0.25, -0.25]], [0x80000, [0.25, -0.25]]],
  Ladder: [[0x20, [0, 0]], [0, [0, 0], [0, 0]]],
  Bush: [[0x40, [0, 0]]],
  Counter: [[0x80, [0, 0]]],
  Damage: [[0x100, [0, 0]]],
  Vehicles: [[0x200, [-0.25, -0.25]], [0x400, [0.25, -0.25]], [0x800, [0, 0.25]]],
  "Terrain tag": [[0x1000, [0, 0]], [0x3000, [0, 0], [0, 0], [0, 0]], [0x7000, [0, 0, RIGHT]]],
  Forest: [[0x100000, [0, 0]]],
};

const openSheet = (app) => app.open(file("Town_B.png", numberedSheet(16, 16, 32)));

/** The flags of the 16×16 tiles by rows, read from the row above a self-describing sheet's header. */
async function savedFlags(app) {
  const sheet = decode(await app.export({ Format: "Self-describing sheet" }));
  const flags = (place) => Buffer.from(pixel(sheet, place, sheet.height - 2)).readUIntBE(0, 3);
  return Array.from({ length: 16 }, (_, y) => Array.from({ length: 16 }, (_, x) => flags(16 * y + x)));
}

test("every mode sets its own bits of the tile that is clicked", async ({ app }) => {
  await openSheet(app);
  await expect(app.field("Flags").locator("option")).toHaveText(["Off", ...Object.keys(MODES)]);
  const expected = Array.from({ length: 16 }, () => Array(16).fill(0));
  for (const [row, [label, tiles]] of Object.entries(MODES).entries()) {
    await app.field("Flags").selectOption({ label });
    for (const [index, [flags, ...clicks]] of tiles.entries()) {
      for (const [x, y, options] of clicks) await app.stroke(STEP, [[index + 1 + x, row + y]], options);
      expected[row][index + 1] = flags;
    }
  }
  await app.field("Flags").selectOption({ label: "Off" });
  await app.stroke(STEP, [[9, 9]]);
  expect(await savedFlags(app)).toEqual(expected);
});

test("a flag that is set is marked on its tile, in its own mode only", async ({ app }) => {
  await openSheet(app);
  const marked = async () => count(await square(app, STEP, [2, 1]), SET_MARK) > 0;
  await app.field("Flags").selectOption({ label: "Damage" });
  await expect(app.page.getByText("Click a tile to set or clear the flag")).toBeVisible();
  expect(await marked()).toBe(false);
  await app.stroke(STEP, [[2, 1]]);
  await app.inspector.hover();
  for (const [label, shown] of [["Damage", true], ["Counter", false], ["Damage", true], ["Off", false]]) {
    await app.field("Flags").selectOption({ label });
    await expect.poll(marked, label).toBe(shown);
  }
});

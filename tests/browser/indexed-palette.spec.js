// The pixel editor on a set that keeps to a palette.

import { readFileSync } from "node:fs";
import { corpus, expect, test } from "./support/app.js";

for (const { detail, side, colours, swatch, index } of [
  // The palette's 255 entries repeat some colours.
  { detail: 3, side: 32, colours: 234, swatch: "#204038", index: 219 },
  { detail: 6, side: 16, colours: 16, swatch: "#ff5858", index: 12 },
]) {
  test(`a set of ${colours} colours offers only those, and saves the index of the one painted`, async ({ app }) => {
    const source = corpus(`generated/rpg-toolkit/detail-${detail}.tst`);
    await app.open(source);
    await app.type("Go to tile", 2);
    await app.button("Edit pixels").click();
    await expect(app.inspector.getByRole("button", { name: /^#/ })).toHaveCount(colours);
    await expect(app.inspector.getByRole("button", { pressed: true })).toHaveCount(1);
    for (const label of ["Colour", "Hex", "Opacity"]) await expect(app.field(label)).toBeHidden();
    await app.button(swatch).click();
    await expect(app.inspector.getByRole("button", { pressed: true })).toHaveAccessibleName(swatch);
    await app.stroke(1, [[5, 9]]);
    await app.button("Eraser").click();
    await app.stroke(1, [[12, 6]]);

    const [before, after] = [readFileSync(source), await app.export({ Format: "RPG Toolkit (.tst, .iso)" })];
    const offset = (x, y) => 6 + side * side + x * side + y;
    expect(after.length).toBe(before.length);
    expect([...after.entries()].filter(([at, value]) => value !== before[at])).toEqual([[offset(5, 9), index], [offset(12, 6), 255]]);
  });
}

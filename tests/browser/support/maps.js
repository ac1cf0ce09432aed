import { expect, file } from "./app.js";
import { numberedSheet, png } from "./pictures.js";

export const TILE = 32;

/** Opens a sheet of 4×2 tiles, and makes an empty map for it. */
export async function newMap(app, sheet = numberedSheet(4, 2, TILE)) {
  await app.open(file("ground.png", sheet));
  await app.button("New map").click();
  await app.submit({ Name: "Field", Columns: 8, Rows: 6 }, "Create");
}

export const BLUE = [0, 0, 255, 255];

/** A map of one tile throughout, which takes many slices to look through. */
export async function filledMap(app, side) {
  await app.open(file("blue.png", png(TILE, TILE, () => BLUE)));
  await app.button("New map").click();
  await app.submit({ Columns: side, Rows: side }, "Create");
  await app.pick(1, [0, 0]);
  await app.button("Fill").click();
  await app.stroke(TILE, [[side / 2, side / 2]]);
  await expect(app.button("Undo")).toHaveAttribute("title", /fill/i, { timeout: 60_000 });
}

/** Takes the code tool, with a new code in hand. */
export async function newCode(app, value, name) {
  await app.command("Code");
  await app.button("New code…").click();
  await app.submit({ "Value, as the game reads it": value, Name: name }, "Save");
}

/** Of the selection. */
export async function saveStructure(app, name) {
  await app.button("Save as structure…").click();
  await app.submit({ Name: name }, "Save");
}

import { file } from "./app.js";
import { numberedSheet } from "./pictures.js";

export const TILE = 32;

/** Opens a sheet of 4×2 tiles, and makes an empty map for it. */
export async function newMap(app, sheet = numberedSheet(4, 2, TILE)) {
  await app.open(file("ground.png", sheet));
  await app.button("New map").click();
  await app.submit({ Name: "Field", Columns: 8, Rows: 6 }, "Create");
}

// What the stage shows, which a download leaves out: overlays, dimming and marks.

import { decode, pixel } from "./pictures.js";

/** A screenshot of one square of the stage's content. Places count in steps of `unit` pixels. */
export async function square(app, unit, [column, row]) {
  const [x, y] = (await app.onStage(column * unit, row * unit)).map(Math.round);
  const [right, bottom] = (await app.onStage((column + 1) * unit, (row + 1) * unit)).map(Math.round);
  return decode(await app.page.screenshot({ clip: { x, y, width: right - x, height: bottom - y } }));
}

export const middle = (picture) => pixel(picture, picture.width >> 1, picture.height >> 1);

/** `share` of one colour over another. */
export const blend = (over, share, under) => over.map((value, channel) => value * share + under[channel] * (1 - share));

/** Whether two colours are the same but for the rounding of a blend. */
export const near = (one, other) => one.every((value, channel) => Math.abs(value - other[channel]) <= 3);

/** How many pixels of a picture have a colour. */
export function count({ data }, colour) {
  let found = 0;
  for (let at = 0; at < data.length; at += 4) if (near(colour, data.subarray(at, at + 4))) found++;
  return found;
}

// Pictures as { width, height, data }, decoded and compared without a browser.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";

export const decode = (file) => PNG.sync.read(typeof file === "string" ? readFileSync(file) : Buffer.from(file));

export const pixel = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4).subarray(0, 4)];

export function png(width, height, colourAt) {
  const picture = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) picture.data.set(colourAt(at % width, Math.floor(at / width)), at * 4);
  return PNG.sync.write(picture);
}

/** The colour of tile `number`, from 1, in `numberedTst` and `numberedSheet`. */
export const colourOf = (number) => [(number * 37) % 256, number >> 8, 100 + (number % 7) * 20, 255];

export const numberedSheet = (columns, rows, side) =>
  png(columns * side, rows * side, (x, y) => colourOf(1 + Math.floor(y / side) * columns + Math.floor(x / side)));

export function numberedTst(count) {
  const file = Buffer.alloc(6 + count * 3072);
  [20, count, 1].forEach((value, index) => file.writeUInt16LE(value, 2 * index));
  for (let tile = 0; tile < count; tile++) file.fill(Buffer.from(colourOf(tile + 1).slice(0, 3)), 6 + tile * 3072, 6 + (tile + 1) * 3072);
  return file;
}

/** The places where two pictures differ. Colour under alpha 0 is free. */
export function differences(actual, expected, tolerance = 0) {
  expect([actual.width, actual.height]).toEqual([expected.width, expected.height]);
  const found = [];
  for (let at = 0; at < actual.data.length && found.length < 20; at += 4) {
    const invisible = actual.data[at + 3] === 0 && expected.data[at + 3] === 0;
    if (!invisible && [0, 1, 2, 3].some((channel) => Math.abs(actual.data[at + channel] - expected.data[at + channel]) > tolerance)) {
      found.push([(at / 4) % actual.width, Math.floor(at / 4 / actual.width)]);
    }
  }
  return found;
}

export function expectSame(actual, expected, tolerance) {
  expect(differences(decode(actual), decode(expected), tolerance)).toEqual([]);
}

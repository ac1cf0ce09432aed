// The editors' buttons, worked with the mouse. What the tools do in every case is tested without a browser.

import { corpus, expect, file, test } from "./support/app.js";
import { TILE, newMap } from "./support/maps.js";
import { colourOf, decode, numberedSheet, numberedTst, pixel, png } from "./support/pictures.js";
import { count } from "./support/screen.js";

/** The downloaded picture as rows of letters, one for each `unit` pixels. `colours` gives each letter's colour. */
async function sketch(app, unit, colours) {
  const picture = decode(await app.download());
  const letter = (colour) => (colour[3] === 0 ? "." : (Object.keys(colours).find((key) => `${colours[key]}` === `${colour}`) ?? "?"));
  const row = (_, y) => Array.from({ length: picture.width / unit }, (_, x) => letter(pixel(picture, x * unit, y * unit))).join("");
  return Array.from({ length: picture.height / unit }, row).join(" ");
}

const cells = (app) => sketch(app, TILE, { 1: colourOf(1), 2: colourOf(2), 3: colourOf(3) });

async function use(app, tool, unit, places, options) {
  await app.button(tool).click();
  await app.stroke(unit, places, options);
}

test("every pixel tool and transform", async ({ app }) => {
  const colours = { r: [255, 0, 0, 255], g: [0, 255, 0, 255], b: [0, 0, 255, 255] };
  const pixels = () => sketch(app, 1, colours);
  await app.open(file("dot.png", png(4, 4, () => colours.b)));
  await app.button("Edit pixels").click();
  await app.type("Hex", "#ff0000");
  await use(app, "Rectangle", 1, [[0, 0], [2, 2]]);
  await app.type("Hex", "#00ff00");
  await use(app, "Fill", 1, [[1, 1]]);
  await use(app, "Line", 1, [[0, 3], [2, 3]]);
  await use(app, "Eraser", 1, [[3, 0]]);
  expect(await pixels()).toBe("rrr. rgrb rrrb gggb");
  await use(app, "Eyedropper", 1, [[3, 1]]);
  await use(app, "Replace colour", 1, [[1, 1]]);
  await use(app, "Filled rectangle", 1, [[0, 1], [1, 2]]);
  for (const [transform, before] of [
    ["Flip horizontally", "rrr. bbrb bbrb bbbb"],
    ["Flip vertically", ".rrr brbb brbb bbbb"],
    ["Rotate", "bbbb brbb brbb .rrr"],
    ["Shift left", ".bbb rrrb rbbb rbbb"],
  ]) {
    expect(await pixels(), `before ${transform}`).toBe(before);
    await app.button(transform).click();
  }
  expect(await pixels()).toBe("bbb. rrbr bbbr bbbr");
});

test("a wide brush paints a block of pixels, which is selected and moved", async ({ app }) => {
  const colours = { r: [255, 0, 0, 255], b: [0, 0, 255, 255] };
  await app.open(file("dot.png", png(6, 6, () => colours.b)));
  await app.button("Edit pixels").click();
  await app.type("Hex", "#ff0000");
  await app.type("Brush size", 3);
  await use(app, "Pencil", 1, [[1, 1]]);
  expect(await sketch(app, 1, colours)).toBe("rrrbbb rrrbbb rrrbbb bbbbbb bbbbbb bbbbbb");
  await use(app, "Select and move", 1, [[0, 0], [2, 2]]);
  await app.stroke(1, [[1, 1], [4, 4]]);
  expect(await sketch(app, 1, colours)).toBe("...bbb ...bbb ...bbb bbbrrr bbbrrr bbbrrr");
});

test("several selected tiles are drawn on as one picture", async ({ app, page }) => {
  const colours = { r: [255, 0, 0, 255], b: [0, 0, 255, 255] };
  await app.open(file("pair.png", png(4, 2, () => colours.b)));
  await app.type("Tile width", 2);
  await app.type("Tile height", 2);
  await app.stroke(2, [[0, 0]]);
  await page.keyboard.down("Shift");
  await app.stroke(2, [[1, 0]]);
  await page.keyboard.up("Shift");
  await app.button("Edit pixels").click();
  await app.type("Hex", "#ff0000");
  await use(app, "Line", 1, [[1, 1], [2, 1]]);
  await app.button("Done").click();
  expect(await sketch(app, 1, colours)).toBe("bbbb brrb");
});

test("lines, rectangles, the picker, replacing and the right button's modes", async ({ app }) => {
  await newMap(app);
  await app.pick(4, [0, 0]);
  await use(app, "Line", TILE, [[0, 0], [7, 0]]);
  await app.pick(4, [1, 0]);
  await use(app, "Rectangle", TILE, [[0, 1], [2, 2]]);
  await use(app, "Picker", TILE, [[5, 0]]);
  await use(app, "Brush", TILE, [[7, 5]]);
  await app.pick(4, [2, 0]);
  await use(app, "Replace", TILE, [[0, 1]]);
  await app.button("Brush").click();
  await app.stroke(TILE, [[2, 0], [2, 1]], { button: "right" });
  await app.stroke(TILE, [[5, 3]]);
  await app.field("Right button").selectOption({ label: "Erases" });
  await app.stroke(TILE, [[0, 0]], { button: "right" });
  expect(await cells(app)).toBe(".1111111 333..... 333..... .....1.. .....3.. .......1");
});

test("the random brush mixes the stamp's tiles", async ({ app }) => {
  await newMap(app);
  await app.pick(4, [0, 0], [1, 0]);
  await app.button("Random brush").click();
  await use(app, "Rectangle", TILE, [[0, 0], [7, 5]]);
  const rows = (await cells(app)).split(" ");
  expect(rows.join("")).toMatch(/^[12]{48}$/);
  expect(new Set(rows).size).toBeGreaterThan(1);
});

test("the overlay tile goes on the layer above", async ({ app }) => {
  await newMap(app);
  await app.button("Add layer").click();
  await app.button("Layer 1").click();
  await app.pick(4, [0, 0]);
  await app.field("Right button").selectOption({ label: "Places the overlay" });
  await app.button("Choose the overlay").click();
  await app.pick(4, [1, 0]);
  await app.stroke(TILE, [[1, 0]], { button: "right" });
  await app.stroke(TILE, [[0, 0], [2, 0]]);
  expect(await cells(app)).toMatch(/^121\./);
});

test("a selection flips and rotates, and the zoom tool zooms both ways", async ({ app }) => {
  await newMap(app);
  await app.pick(4, [0, 0], [1, 0]);
  await app.stroke(TILE, [[0, 0]]);
  await use(app, "Select", TILE, [[0, 0], [1, 1]]);
  await app.button("Flip horizontally").click();
  expect(await cells(app)).toMatch(/^21\.{6} \.{8}/);
  await app.button("Rotate right").click();
  expect(await cells(app)).toMatch(/^\.2\.{6} \.1\.{6}/);
  const side = async () => (await app.onStage(TILE, 0))[0] - (await app.onStage(0, 0))[0];
  const before = await side();
  await use(app, "Zoom", TILE, [[4, 3]]);
  const closer = await side();
  expect(closer).toBeGreaterThan(before);
  await app.stroke(TILE, [[4, 3]], { button: "right" });
  expect(await side()).toBeLessThan(closer);
});

test("regions and shadows are painted on an RPG Maker map", async ({ app }) => {
  await app.open(corpus("real/vx-ace"));
  const row = (name) => app.inspector.locator(`dt:text-is("${name}") + dd`);
  await app.button("Region").click();
  await app.type("Region number", 37);
  await app.stroke(TILE, [[1, 1]]);
  await expect(row("Region")).toHaveText("37");
  await expect(row("Shadow")).toHaveCount(0);
  await use(app, "Shadow", TILE / 2, [[3, 2]]);
  await expect(row("Shadow")).toHaveText(/^top right$/i);
});

test("an added image of another size is scaled or rejected", async ({ app, page }) => {
  await app.open(file("a.tst", numberedTst(2)));
  const add = async (way, ...paths) => {
    await app.button("Add images…").click();
    await app.drop(...paths);
    await expect(app.dialog).toContainText("Divisible");
    await app.submit({ "Images of another size": way }, "Add");
  };
  const wide = file("wide.png", numberedSheet(2, 1, TILE));
  await add("Scale to the tile size", wide);
  await expect(page.getByText("3 tiles · 32×32 px")).toBeVisible();
  await add("Reject other sizes", wide, file("exact.png", numberedSheet(1, 1, TILE)));
  await expect(page.getByText("4 tiles · 32×32 px")).toBeVisible();
  await expect(await app.openMessages()).toContainText(/wide\.png.*rejected/);
});

test("layers are copied, renamed, reordered and deleted", async ({ app }) => {
  await newMap(app);
  await app.pick(4, [0, 0]);
  await app.stroke(TILE, [[0, 0], [1, 0]]);
  await app.button("Copy layer").click();
  await app.button("Rename layer").click();
  await app.submit({ Name: "Roofs" }, "OK");
  await app.pick(4, [1, 0]);
  await app.stroke(TILE, [[1, 0], [2, 0]]);
  expect(await cells(app)).toMatch(/^122\./);
  await app.button("Move layer down").click();
  await expect(app.inspector.locator(".layers li")).toHaveText(["Layer 1", "Roofs"]);
  expect(await cells(app)).toMatch(/^112\./);
  await app.button("Delete layer").click();
  expect(await cells(app)).toMatch(/^11\./);
});

test("a painted autotile fits its edges to its neighbour", async ({ app, page }) => {
  await app.openSample();
  await app.show("Terrain");
  await app.button("New map").click();
  await app.submit({ Name: "Pond" }, "Create");
  await app.pick(8, [0, 0]);
  await app.stroke(16, [[3, 3]]);
  await expect(app.inspector).toContainText("shape 46");
  await app.stroke(16, [[4, 3]]);
  await page.mouse.move(...(await app.onStage(3.5 * 16, 3.5 * 16)));
  await expect(app.inspector).toContainText("shape 43");
});

test("the tree renames, hides and deletes; tiles are inserted and found unused", async ({ app, page }) => {
  await app.open(file("a.tst", numberedTst(2)), file("b.tst", numberedTst(1)));
  await app.menu("Insert an empty tile", "More tile actions");
  await app.menu("Find unused tiles", "More tile actions");
  await expect(page.getByRole("status")).toContainText("Selected 3 tiles");
  await app.menu("Rename…", "Actions for a");
  await app.submit({ Name: "Cave" }, "OK");
  await app.menu("Hide", "Actions for Cave");
  await expect(page.getByRole("navigation", { name: "Open tabs" })).toHaveText("b");
  await app.menu("Delete", "Actions for b");
  await expect(app.tree.locator("[data-tileset] .lines > span")).toHaveText(["Cave"]);
});

test("a key that is taken is refused beside its field", async ({ app }) => {
  await app.open(corpus("generated/game-map-editor/key-first/FLOOR.TLS"));
  const taken = await app.field("Key").inputValue();
  await app.type("Go to tile", 2);
  await app.type("Key", taken);
  await expect(app.field("Key")).toHaveAttribute("aria-invalid", "true");
});

test("a parallax preview moves, and goes full screen", async ({ app, page }) => {
  await app.openSample();
  await app.button("Journey").click();
  const look = async () => (await app.field("Parallax preview").screenshot()).toString("base64");
  const first = await look();
  await expect.poll(look).not.toBe(first);
  await app.button("Full screen").click();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.ariaLabel)).toBe("Parallax preview");
});

test("on a board of eight layers, the active one and the cell under the pointer are in view", async ({ app, page }) => {
  await app.open(corpus("real/rpg-toolkit/Boards/out-v22.brd"), corpus("real/rpg-toolkit/Tiles/default.tst"));
  await expect(app.button("Layer 1")).toBeInViewport({ ratio: 0.9 });
  await page.mouse.move(...(await app.onStage(10.5 * TILE, 3.5 * TILE)));
  await expect(app.inspector.locator("dd", { hasText: "man.itm" }).first()).toBeInViewport();
});

test("the tile repeated 3×3 follows the pencil", async ({ app }) => {
  await app.open(file("dot.png", png(4, 4, () => [0, 0, 255, 255])));
  await app.button("Edit pixels").click();
  await app.type("Hex", "#ff0000");
  await use(app, "Pencil", 1, [[1, 2]]);
  const reds = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, 12, 12);
    return Array.from({ length: 144 }, (_, at) => at).filter((at) => data[4 * at] === 255).map((at) => [at % 12, Math.floor(at / 12)]);
  };
  const expected = [2, 6, 10].flatMap((y) => [1, 5, 9].map((x) => [x, y]));
  await expect.poll(() => app.field("The tile, repeated 3×3").evaluate(reds)).toEqual(expected);
});

test("the palette's tiles are made smaller and larger", async ({ app }) => {
  await newMap(app);
  const area = async () => count(decode(await app.field("Tiles to pick from").last().screenshot()), colourOf(2));
  await app.idle();
  const usual = await area();
  await app.button("Smaller tiles").click();
  await expect.poll(area).toBeLessThan(usual);
  await app.button("Larger tiles").click();
  await app.button("Larger tiles").click();
  await expect.poll(area).toBeGreaterThan(usual);
});

test("another grid that the picture suggests is taken with one click", async ({ app, page }) => {
  await app.open(corpus("real/tiled/buch-outdoor.png"));
  const offers = page.getByTitle("A grid that the picture suggests");
  await expect(offers.first()).toHaveAttribute("aria-pressed", "true");
  const other = offers.filter({ hasNotText: /^16\D/ }).first();
  const [width] = /\d+/.exec(await other.textContent());
  await expect(app.field("Tile width")).not.toHaveValue(width);
  await other.click();
  await expect(app.field("Tile width")).toHaveValue(width);
  await expect(other).toHaveAttribute("aria-pressed", "true");
});

test("a picture that suggests no grid leaves no gap for the offers", async ({ app }) => {
  await app.open(file("dot.png", png(4, 4, () => colourOf(1))));
  await expect(app.field("Tile width")).toBeVisible();
  await expect(app.inspector.locator(".stack > div:has(> .row.wrap:empty)")).toHaveCSS("display", "none");
});

test("the project's properties tell what its pictures take in memory", async ({ app }) => {
  await app.open(file("ground.png", numberedSheet(32, 32, TILE)));
  await app.menu("Project properties…");
  // 1024×1024 pixels of four bytes.
  await expect(app.dialog).toContainText(/Pictures in memory\s*4\.2 MB/);
});

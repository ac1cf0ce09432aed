import { corpus, expect, file, test, unzip } from "./support/app.js";
import { TILE, newCode, newMap, saveStructure } from "./support/maps.js";
import { colourOf, decode, expectSame, pixel, png } from "./support/pictures.js";

/** What the inspector says of a cell. */
async function cell(app, x, y) {
  await app.page.mouse.move(...(await app.onStage((x + 0.5) * TILE, (y + 0.5) * TILE)));
  return app.inspector.locator("details", { has: app.page.getByText("Cell", { exact: true }) }).locator("dl").innerText();
}

test("a whole map is built with the mouse, saved as TaT and opened again", async ({ app, page }) => {
  const lopsided = png(4 * TILE, 2 * TILE, (x, y) => (x % TILE < 8 && y % TILE < 4 ? [255, 255, 255, 255] : colourOf(1 + (x >> 5) + 4 * (y >> 5))));
  await newMap(app, lopsided);
  await app.pick(4, [0, 0]);
  await app.button("Fill").click();
  await app.stroke(TILE, [[3, 3]]);
  await app.button("Add layer").click();
  await app.button("Brush").click();
  await app.pick(4, [2, 0], [3, 1]);
  await app.stroke(TILE, [[1, 1]]);
  await app.button("Collision").click();
  await app.stroke(TILE, [[1, 1]]);
  await app.button(/^Top right/i).click();
  await app.stroke(TILE, [[7, 5]]);
  await newCode(app, "door<1>", "Door");
  await app.stroke(TILE, [[1, 1]]);
  await app.button("Select").click();
  await app.stroke(TILE, [[0, 0], [2, 2]]);
  await saveStructure(app, "Hut");
  await page.keyboard.press("Escape");
  await app.button(/^Hut/).click();
  await app.stroke(TILE, [[5, 2]]);
  await app.button("Rotate").click();
  await app.stroke(TILE, [[1, 1]]);
  await app.menu("New parallax preset", "Add to the project");
  await app.menu("Field", "Add a map");
  await app.fill({ "Starts at": "Bottom right", "Invert down": true });
  await app.type("Speed (ms a pixel)", 12.5);
  await expect(app.dialog).toContainText("0.08 pixels a ms");
  await app.button("Done").click();

  const marks = async () => {
    const found = [];
    for (const [x, y] of [[1, 1], [5, 2], [7, 5], [4, 5]]) found.push((await cell(app, x, y)).split("\n").filter((line) => /door|whole|top right|90|Layer/i.test(line)));
    return found;
  };
  const [picture, marked] = [await app.download(), await marks()];
  expect(marked.map((lines) => lines.join())).toEqual([expect.stringMatching(/90.*door<1>/i), expect.stringMatching(/door<1>/), expect.stringMatching(/top right/i), expect.not.stringMatching(/door|top right/i)]);
  expect(pixel(decode(picture), 2 * TILE - 1, TILE)).toEqual([255, 255, 255, 255]);
  const saved = await app.export({ Format: "TaT project (.zip)" });
  expect(Object.keys(unzip(saved))).toEqual(expect.arrayContaining(["tileset.xml", "Field.xml", "parallax.xml", "retile.json"]));

  await app.menu("Close project");
  await app.open(file(saved.name, saved));
  expectSame(await app.export({ "Leave out the background colour": true }), picture);
  expect(await marks()).toEqual(marked);
  await expect(app.tree).toContainText(/Hut.*Door/s);
  await app.button("Parallax 1").click();
  await expect(app.field("Speed (ms a pixel)")).toHaveValue("12.5");
  await expect(app.field("Starts at").locator(":checked")).toHaveText("Bottom right");
  await expect(app.field("Invert down")).toBeChecked();
});

test("a fast stroke has no gaps and is one undo step, and the screen shows it", async ({ app, page }) => {
  await newMap(app);
  const empty = await app.download();
  await app.pick(4, [1, 0]);
  await app.stroke(TILE, [[0, 2], [7, 2]]);
  const painted = decode(await app.download());
  expect([0, 3, 7].map((x) => pixel(painted, x * TILE, 2 * TILE))).toEqual([2, 2, 2].map(colourOf));
  const [x, y] = await app.onStage(3.5 * TILE, 2.5 * TILE);
  expect(pixel(decode(await page.screenshot()), Math.round(x), Math.round(y))).toEqual(colourOf(2));
  await app.button("Eraser").click();
  await app.stroke(TILE, [[3, 2]]);
  expect(pixel(decode(await app.download()), 3 * TILE, 2 * TILE)[3]).toBe(0);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  expectSame(await app.download(), empty);
});

test("a locked or hidden layer says why nothing happened", async ({ app, page }) => {
  await newMap(app);
  await app.pick(4, [0, 0]);
  for (const [on, off, reason] of [[/^Lock /, /^Unlock /, /locked/], [/^Hide Layer/, /^Show Layer/, /hidden/]]) {
    await app.button(on).click();
    await app.stroke(TILE, [[1, 1]]);
    await expect(page.getByRole("status")).toHaveText(reason);
    await app.button(off).click();
  }
});

test("cells are pasted into another map, and a resize warns of what it cuts off", async ({ app, page }) => {
  await newMap(app);
  await app.pick(4, [2, 0]);
  await app.stroke(TILE, [[0, 0], [1, 0]]);
  await page.keyboard.press("r");
  await app.stroke(TILE, [[0, 0], [1, 0]]);
  await page.keyboard.press("Control+x");
  await app.button("New map").click();
  await app.submit({ Name: "Other", Columns: 4, Rows: 4 }, "Create");
  await page.mouse.move(...(await app.onStage(2.5 * TILE, 3.5 * TILE)));
  await page.keyboard.press("Control+v");
  expect(pixel(decode(await app.download()), 2 * TILE, 3 * TILE)).toEqual(colourOf(3));
  await app.inspector.getByText("Map", { exact: true }).click();
  await app.button("Resize…").click();
  await app.fill({ Rows: 2 });
  await expect(app.dialog).toContainText("2 filled cells will be lost");
  await app.button("Bottom", app.dialog).click();
  await expect(app.dialog).not.toContainText("will be lost");
  await app.submit({}, "Resize");
  expect(pixel(decode(await app.download()), 2 * TILE, TILE)).toEqual(colourOf(3));
});

test("the walker is stopped by collision, and the log says why", async ({ app, page }) => {
  await newMap(app);
  await app.button("Collision").click();
  await app.stroke(TILE, [[3, 1]]);
  await app.button("Play").click();
  await app.stroke(TILE, [[1, 1]]);
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  await expect(app.inspector).toContainText("At2, 1");
  await expect(page.getByLabel("Play log")).toContainText(/collision/i);
});

test("a code in use cannot be deleted, and says where it is", async ({ app }) => {
  await app.openSample();
  await app.tree.locator("section", { hasText: "Codes" }).locator(".nested").first().getByRole("button", { name: /^Actions/ }).click();
  await app.page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(app.dialog).toContainText("Mill Valley");
});

test("the wheel zooms at the cursor, the minimap moves the view, and animations pause and step", async ({ app, page }) => {
  await app.openSample();
  await app.show("Mill Valley");
  const fixed = (await app.onStage(100, 100)).map(Math.round);
  await page.mouse.move(...fixed);
  for (let turn = 0; turn < 3; turn++) await page.mouse.wheel(0, -120);
  await expect(app.button("400%")).toBeVisible();
  (await app.onStage(100, 100)).forEach((at, axis) => expect(Math.abs(at - fixed[axis])).toBeLessThan(3));
  await app.field("Minimap").click();
  const [box, [x]] = [await app.field("Map canvas").boundingBox(), await app.onStage(256, 160)];
  expect(Math.abs(x - box.x - box.width / 2)).toBeLessThan(20);

  await app.button("Fit to view").click();
  const look = async () => (await app.idle(), (await app.field("Map canvas").screenshot()).toString("base64"));
  const playing = await look();
  await expect.poll(look).not.toBe(playing);
  await app.button("Pause animations").click();
  const paused = await look();
  await page.waitForTimeout(700);
  expect((await look()) === paused).toBe(true);
  await app.button("Step animations").click();
  expect((await look()) === paused).toBe(false);
});

test("a new map in an RPG Maker project can have shadows, and a preset refuses a map that it could not tell apart", async ({ app, page }) => {
  await app.open(corpus("real/vx-ace"));
  await app.button("New map").click();
  await app.submit({ Name: "Mine" }, "Create");
  await expect(app.button("Shadow")).toBeVisible();
  await app.menu("New parallax preset", "Add to the project");
  await app.button("Add a map").click();
  await page.getByRole("menuitem", { name: "Forest" }).last().click();
  await expect(app.dialog).toContainText("two are called “Forest”");
});

test("a long list grows on request, and a resize tells of the objects that it leaves outside", async ({ app }) => {
  const objects = Array.from({ length: 250 }, (_, number) => `<object id="${number + 1}" name="post ${number + 1}." x="${number < 3 ? 50 : 5}" y="5"><point/></object>`);
  const layer = '<layer name="Floor" width="2" height="1"><data encoding="csv">0,0</data></layer>';
  await app.open(file("yard.tmx", `<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">${layer}<objectgroup name="Posts">${objects.join("")}</objectgroup></map>`));
  await app.inspector.locator("summary", { hasText: /^Map$/ }).click();
  await app.inspector.getByText("All objects").click();
  await expect(app.inspector).not.toContainText("post 250.");
  await app.button("Show 50 more").click();
  await expect(app.inspector).toContainText("post 250.");
  await expect(app.button(/^Show \d+ more/)).toBeHidden();

  await app.button("Resize…").click();
  await app.type("Columns", 1, app.dialog);
  await expect(app.dialog).toContainText("3 objects will be kept, but lie outside the map.");
});

test("a cell's codes are listed, and Remove makes room for a third", async ({ app, page }) => {
  await newMap(app);
  await app.command("Code");
  for (const value of ["door", "trap", "coin"]) {
    await app.button("New code…").click();
    await app.submit({ "Value, as the game reads it": value }, "Save");
    await app.stroke(TILE, [[1, 1]]);
  }
  await expect(page.getByRole("status")).toContainText("at most two codes");
  await app.inspector.hover();
  await app.button("Remove door from Layer 1").click();
  await app.stroke(TILE, [[1, 1]]);
  await expect(app.button(/^Remove \w+ from/)).toHaveCount(2);
  await expect(app.button("Remove coin from Layer 1")).toBeInViewport();
});

test("an RPG Maker map chooses layers until one is clicked", async ({ app }) => {
  await app.open(corpus("real/vx-ace"));
  await app.tree.locator("section", { hasText: "Maps" }).locator(".name").first().click();
  await expect(app.field("Choose layers automatically")).toBeChecked();
  await app.button("Layer 2").click();
  await expect(app.field("Choose layers automatically")).not.toBeChecked();
});

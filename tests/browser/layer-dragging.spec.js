// Dragging layers in their list, by mouse and by touch.

import { expect, file, test } from "./support/app.js";

/** Opens a map whose layers are, top first: Sky, House (Roof, Wall), and any further ones. */
async function openLayers(app, further = []) {
  const layer = (name) => `<layer name="${name}" width="1" height="1"><data encoding="csv">0</data></layer>`;
  const layers = `${further.map(layer).join("")}<group name="House">${layer("Wall")}${layer("Roof")}</group>${layer("Sky")}`;
  await app.open(file("field.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32">${layers}</map>`));
}

const rows = (app) => app.inspector.locator(".layers > li:has(.grip)");
const row = (app, name) => rows(app).filter({ hasText: name });

function expectTree(app, tree) {
  const written = (all) => all.map((row) => "-".repeat(parseInt(row.style.marginLeft) / 12) + row.textContent).join(" ");
  return expect.poll(() => rows(app).evaluateAll(written)).toBe(tree);
}

/** A point at a share of something's height. */
async function within(locator, share) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + share * height];
}

async function hold(app, name, over, share) {
  await app.page.mouse.move(...(await within(row(app, name), 0.5)));
  await app.page.mouse.down();
  await app.page.mouse.move(...(await within(row(app, over), share)), { steps: 4 });
}

test("a layer is dragged into a group and out of it, one undo step each time", async ({ app, page }) => {
  await openLayers(app);
  await hold(app, "Sky", "House", 0.5);
  await expect(row(app, "House")).toHaveAttribute("data-drop", "inside");
  await page.mouse.up();
  await expectTree(app, "House -Sky -Roof -Wall");
  await hold(app, "Roof", "Wall", 1.3);
  await page.mouse.up();
  await expectTree(app, "House -Sky -Wall Roof");
  await app.button("Undo").click();
  await expectTree(app, "House -Sky -Roof -Wall");
  await app.button("Undo").click();
  await expect(app.button("Undo")).toBeDisabled();
  await row(app, "Roof").getByText("Roof").click();
  await expect(row(app, "Roof").locator("[aria-current=true]")).toBeVisible();
});

test("Escape gives up a drag, and a locked group takes no layer", async ({ app, page }) => {
  await openLayers(app);
  await hold(app, "Sky", "Wall", 0.2);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect(app.button("Undo")).toBeDisabled();
  await app.button("Lock House").click();
  await hold(app, "Sky", "Wall", 0.2);
  await page.mouse.up();
  await expect(page.locator(".toast")).toContainText("The group “House” is locked");
  await expectTree(app, "Sky House -Roof -Wall");
});

test("a long list scrolls while a layer is held at its edge", async ({ app, page }) => {
  await openLayers(app, ["F", "E", "D", "C", "B", "A"]);
  const list = rows(app).first().locator("..");
  await list.evaluate((node) => node.scrollTo(0, 0));
  await hold(app, "Sky", "Roof", 0.5);
  await page.mouse.move(...(await within(list, 1.05)));
  await expect(rows(app).last()).toHaveAttribute("data-drop", "below");
  await page.mouse.up();
  await expectTree(app, "House -Roof -Wall A B C D E F Sky");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a finger drags a layer by its grip", async ({ app, page, context }) => {
    await openLayers(app);
    await app.button("Inspector").tap();
    await app.inspector.locator(".layers").first().evaluate((list) => list.scrollIntoView());
    await app.idle();
    const session = await context.newCDPSession(page);
    const touch = (type, ...points) => session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    const [[x, y], [, to]] = [await within(row(app, "Wall").locator(".grip"), 0.5), await within(row(app, "Sky"), 0.2)];
    await touch("touchStart", [x, y]);
    for (const share of [0.3, 0.6, 1]) await touch("touchMove", [x, y + share * (to - y)]);
    await touch("touchEnd");
    await expectTree(app, "Wall Sky House -Roof");
  });
});

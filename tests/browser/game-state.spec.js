// A game at any moment, and its guarded doors.

import { corpus, expect, test } from "./support/app.js";

test("a switch changes the map and its PNG, survives a reload, and goes back", async ({ app }) => {
  await app.open(corpus("real/mz"));
  await app.showNumber(14);
  const newGame = await app.download();
  const panel = app.inspector.locator("details", { has: app.page.getByText("Game state", { exact: true }) });
  await panel.locator("summary").click();
  await panel.getByRole("checkbox").first().check();
  const later = await app.download();
  expect(later.equals(newGame)).toBe(false);

  await app.saved();
  await app.page.reload();
  await app.page.locator(".stage").waitFor();
  await app.idle();
  await expect(panel).toHaveAttribute("data-changed");
  expect((await app.download()).equals(later)).toBe(true);
  await panel.locator("summary").click();
  await app.button("Back to a new game").click();
  expect((await app.download()).equals(newGame)).toBe(true);
});

test("a door in a branch lists both its targets, each with its condition", async ({ app }) => {
  await app.open(corpus("reported/door-in-branch/in"));
  await app.inspector.getByText("All objects", { exact: true }).click();
  await app.inspector.locator("details", { hasText: "All objects" }).locator("li button").first().click();
  await expect(app.inspector.locator(".guards")).toHaveText([/is off/, /is on/]);
});

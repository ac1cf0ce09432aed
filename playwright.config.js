import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./tests/browser/support/browsers.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, actionTimeout: 20_000, launchOptions: CHROMIUM },
});

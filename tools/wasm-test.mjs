#!/usr/bin/env node
// Cargo's runner for the wasm tests: wasm-bindgen's runner serves them, and Chromium runs them.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import { CHROMIUM } from "../tests/browser/support/browsers.js";

/** Runs the tests that are served at `address`, prints their output, and tells whether they passed. */
async function passes(address) {
  const browser = await chromium.launch(CHROMIUM);
  try {
    const page = await browser.newPage();
    // Its server (tiny_http) may never read the fifth of the connections that arrive at once, as they do for the
    // page's modules. So requests take turns.
    let turn = Promise.resolve();
    await page.route("**/*.js", (route) => {
      turn = turn.then(() => route.continue()).then(() => route.request().response());
    });
    page.on("pageerror", (error) => console.error(error));
    await page.goto(address);
    const output = page.locator("#output");
    await output.filter({ hasText: "test result: " }).waitFor({ timeout: 120_000 }).catch(console.error);
    const printed = await output.textContent();
    console.log(printed);
    return printed.includes("test result: ok");
  } finally {
    await browser.close();
  }
}

const scratch = mkdtempSync(join(tmpdir(), "wasm-test-"));
const server = spawn("wasm-bindgen-test-runner", process.argv.slice(2), {
  env: { ...process.env, NO_HEADLESS: "1", WASM_BINDGEN_TEST_ADDRESS: "127.0.0.1:0", TMPDIR: scratch },
  stdio: ["ignore", "pipe", "inherit"],
});
// With nothing to serve, as for a list of the tests, it ends by itself.
server.on("exit", (code) => (process.exitCode ??= code ?? 1));
try {
  for await (const line of createInterface({ input: server.stdout })) {
    const address = /http:\/\/\S+/.exec(line)?.[0];
    if (address) {
      process.exitCode = (await passes(address)) ? 0 : 1;
      break;
    }
    console.log(line);
  }
} finally {
  server.kill();
  rmSync(scratch, { recursive: true });
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
if (!executablePath) throw new Error("the browser tests need Chromium: install it, or give its path in CHROMIUM");

export default defineConfig({
  testDir: "browser",
  testMatch: process.env.npm_lifecycle_event === "bench" ? "*.bench.js" : "*.spec.js",
  outputDir: "../../target/browser-tests",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: { executablePath }, viewport: { width: 1280, height: 800 } },
});

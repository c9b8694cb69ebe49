import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/programs.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: { launchOptions, viewport: { width: 1280, height: 800 }, contextOptions: { reducedMotion: "reduce" } },
});

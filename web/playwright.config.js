import { defineConfig } from "@playwright/test";
import { browsers } from "./tests/programs.js";

// Each browser runs the tests against the server, and against the exported file. A test may be tagged for just
// one of those, as @server or @file; or as @once, if it is about logic that is the same in them all.
const projects = Object.entries(browsers)
  .flatMap(([browser, use]) => ["server", "file"].map((source) => ({ browser, source, use })))
  .map(({ browser, source, use }, index) => ({
    name: `${browser} ${source}`,
    use: { ...use, source },
    testIgnore: index > 0 ? "engine.spec.js" : undefined,
    // For time, CI gives each browser one source in full, and of the other only the tests that need it.
    grep: process.env.CI && (browser === "chromium") !== (source === "server") ? /@file|@server/ : undefined,
    grepInvert: [source === "file" ? /@server/ : /@file/, ...(index > 0 ? [/@once/] : [])],
  }));

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: { viewport: { width: 1366, height: 768 } },
  projects,
});

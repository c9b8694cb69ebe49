import { defineConfig } from "@playwright/test";
import { browsers } from "./tests/programs.js";

// A test tagged @once is about the page's logic, which is the same in every browser.
const projects = Object.entries(browsers).map(([name, use], index) => ({
  name,
  use,
  grepInvert: index > 0 ? /@once/ : undefined,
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

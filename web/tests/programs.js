// The real binary, and the browsers on the PATH.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

const folders = process.env.PATH.split(path.delimiter);
const onPath = (...names) => names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);

/** Playwright's settings for each browser that is installed. Motion is reduced in both. */
export const browsers = Object.fromEntries(
  Object.entries({
    chromium: {
      browserName: "chromium",
      contextOptions: { reducedMotion: "reduce" },
      permissions: ["clipboard-read", "clipboard-write"],
      launchOptions: {
        // The shell opens a page in a fraction of the whole browser's time.
        executablePath: onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
        // Repainting part of a tile can shade an edge differently, and some tests compare every pixel.
        args: ["--disable-partial-raster", "--disable-gpu", "--disable-quic", "--disable-sync"],
      },
    },
    // The ordinary Firefox, through WebDriver BiDi, and not Playwright's own build. From 1.65, Playwright
    // needs a command that Firefox 153 lacks.
    firefox: {
      browserName: "firefox",
      channel: "moz-firefox",
      launchOptions: {
        executablePath: onPath("firefox-esr", "firefox"),
        downloadsPath: fileURLToPath(new URL(`../test-results/downloads-${process.pid}`, import.meta.url)),
        firefoxUserPrefs: { "ui.prefersReducedMotion": 1, "dom.events.testing.asyncClipboard": true },
      },
    },
  }).filter(([, { launchOptions }]) => launchOptions.executablePath),
);
if (Object.keys(browsers).length === 0) throw new Error("neither Chromium nor Firefox is on the PATH");

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));

export const programFor = (profile) => path.join(target, profile, "queens");

export async function startServer({ profile = "debug", port = 0, board = [] } = {}) {
  const words = ["gui", "--no-open", "--port", String(port), ...board];
  const child = spawn(programFor(profile), words, { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  const failed = ended.then(() => Promise.reject(new Error(`queens ${words.join(" ")} ended`)));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const stop = async () => {
    child.kill();
    await ended;
  };
  return { address, stop };
}

/** The same shape as a server, for the page as a file on disk. */
export function exportPage({ profile = "debug" } = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "queens-"));
  const file = path.join(folder, "queens.html");
  execFileSync(programFor(profile), ["gui", "--export", file], { stdio: "ignore" });
  return { address: pathToFileURL(file).href, file, stop: () => rmSync(folder, { recursive: true }) };
}

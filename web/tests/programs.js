// The real binary, and the browser on the PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const folders = process.env.PATH.split(path.delimiter);
const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => folders.map((folder) => path.join(folder, name)))
  .find(existsSync);
if (!executablePath) throw new Error("Chromium is not on the PATH");

// Repainting part of a tile can shade an edge differently, and some tests compare every pixel.
const args = ["--disable-partial-raster", "--disable-gpu", "--disable-quic", "--disable-sync"];
export const launchOptions = { executablePath, args };

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));

export async function startServer({ profile = "debug", port = 0, board = [] } = {}) {
  const words = ["gui", "--no-open", "--port", String(port), ...board];
  const child = spawn(path.join(target, profile, "queens"), words, { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "exit");
  const failed = ended.then(() => Promise.reject(new Error(`queens ${words.join(" ")} ended`)));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const stop = async () => {
    child.kill();
    await ended;
  };
  return { address, stop };
}

// The engine that `queens gui --export` packs into the page.

/** @import { About } from "../types.js" */
/** @import { Engine } from "./types.js" */
import { Pool } from "./pool.js";

/** Each worker has its own tables, so memory runs out before the cores do. */
const MAX_LANES = 16;

/** A module with one function, which returns a vector: `i32.const 0; i8x16.splat`. */
const USES_VECTORS = "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\x0a\x08\x01\x06\0\x41\0\xfd\x0f\x0b";

function whatIsLacking() {
  if (!globalThis.WebAssembly) return "WebAssembly";
  if (!WebAssembly.validate(Uint8Array.from(USES_VECTORS, (byte) => byte.charCodeAt(0)))) return "WebAssembly SIMD";
  if (!globalThis.Worker) return "workers";
}

/** @param {string} text As `base85` in export.rs writes it. */
function fromBase85(text) {
  const digits = new TextEncoder().encode(text.replaceAll("}", "<").replaceAll("~", "\\"));
  const groups = Math.ceil(digits.length / 5);
  const bytes = new DataView(new ArrayBuffer(4 * groups));
  for (let group = 0; group < groups; group++) {
    let number = 0;
    for (let place = 4; place >= 0; place--) number = number * 85 + (digits[5 * group + place] ?? 40) - 40;
    bytes.setUint32(4 * group, number, true);
  }
  return bytes.buffer.slice(0, digits.length - groups);
}

/** @param {string} packed The gzipped module. */
async function compile(packed) {
  const bytes = new Blob([fromBase85(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

/** @returns {Engine | undefined} Nothing, if this page came from the server. */
export function packedEngine() {
  const text = document.getElementById("packed-engine")?.textContent;
  if (!text) return undefined;
  /** @type {{ about: About, worker: string, module: string }} */
  const { about, worker, module } = JSON.parse(text);

  const lacking = whatIsLacking();
  // From disk, a worker can start only from a blob, and only as a classic script.
  const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  const pool = lacking ? undefined : new Pool(() => new Worker(script), compile(module));
  const usablePool = () => {
    if (pool) return pool;
    throw new Error(`this browser lacks ${lacking}, which the page needs; use a newer one, or the command queens gui`);
  };
  return {
    lanes: Math.min(navigator.hardwareConcurrency || 1, MAX_LANES),
    async fetchAbout() {
      usablePool();
      return about;
    },
    fetchLines: async (...request) => usablePool().fetchLines(...request),
    fetchFile: async (...request) => usablePool().fetchFile(...request),
    keepListening() {},
  };
}

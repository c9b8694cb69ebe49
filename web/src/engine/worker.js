// A worker: the host of the module that wasm/ builds. Each message has the module, and may have a request.
// A trap is left uncaught, for the pool to hear. This is a classic script, so it can import nothing.

/** A module's memory never shrinks, so a worker that holds more than this is not kept. */
const MAX_KEPT_BYTES = 64 << 20;

const OUT_OF_MEMORY = "that needs more memory than this browser gives; the command queens gui has all of the machine’s";

/** @type {{ memory: WebAssembly.Memory, answer(routeLength: number, bodyLength: number): void }} */
let engine;
/** @type {Uint8Array[]} The route and the body. */
let request = [];
let end = {};
let isOutOfMemory = false;

/** @type {(address: number, length: number) => Uint8Array} An address past 2 GB comes as a negative number. */
const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);

/** @type {(address: number, length: number) => string} */
const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));

/** @type {Record<string, (...numbers: number[]) => unknown>} As in wasm/src/host.rs. */
const host = {
  milliseconds: () => performance.now(),
  out_of_memory() {
    isOutOfMemory = true;
  },
  copy_request(...addresses) {
    for (const [index, bytes] of request.entries()) bytesAt(addresses[index] ?? 0, bytes.length).set(bytes);
  },
  line: (text, length) => postMessage(textAt(text, length)),
  end(head, headLength, body, bodyLength) {
    end = { ...JSON.parse(textAt(head, headLength)), body: bytesAt(body, bodyLength).slice() };
  },
};

addEventListener("message", ({ data }) => {
  engine ??= /** @type {typeof engine} */ (new WebAssembly.Instance(data.module, { host }).exports);
  if (!data.route) return;
  const [route, body] = [new TextEncoder().encode(data.route), new TextEncoder().encode(data.body)];
  request = [route, body];
  try {
    engine.answer(route.length, body.length);
  } catch (trap) {
    if (!isOutOfMemory) throw trap;
    end = { error: OUT_OF_MEMORY };
  }
  postMessage({ ...end, isSpent: isOutOfMemory || engine.memory.buffer.byteLength > MAX_KEPT_BYTES });
});

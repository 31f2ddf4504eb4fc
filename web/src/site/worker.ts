// Starts Sower's WebAssembly in a worker. Go's own wasm_exec.js comes before this in the file, and
// internal/ui/worker takes over the messages.
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };

async function fetchBeside(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

// Not every host gives the type that compiling from a stream needs.
const compile = async (name: string) => WebAssembly.compile(await fetchBeside(name));

/** Where storage is denied, even to look at it may throw, which Go cannot catch. */
function hasStorage() {
  try {
    return Boolean(indexedDB);
  } catch {
    return false;
  }
}

async function start(setup: unknown) {
  if (!hasStorage()) Object.defineProperty(globalThis, "indexedDB", { value: undefined });
  const [engine, link, kernel] = await Promise.all([
    compile("engine.wasm"),
    compile("link.wasm"),
    fetchBeside("kernel.wasm"),
  ]);
  const go = new Go();
  // The kernel needs the engine's memory, and the engine the kernel's function, so a table links them.
  const { exports: sower } = await WebAssembly.instantiate(link);
  const instance = await WebAssembly.instantiate(engine, { ...go.importObject, sower });
  const memory = instance.exports.mem as WebAssembly.Memory;
  // Only the kernel has SIMD instructions. Without it, the engine gets the same results more slowly.
  const hasKernel = WebAssembly.validate(kernel);
  if (hasKernel) await WebAssembly.instantiate(kernel, { sower: { ...sower, memory } });
  Object.assign(globalThis, { setup, fetchBeside, memory, hasKernel });
  await go.run(instance);
  throw new Error("the engine stopped");
}

addEventListener("message", ({ data }) => start(data).catch((error) => postMessage({ failed: String(error) })), {
  once: true,
});

export {};

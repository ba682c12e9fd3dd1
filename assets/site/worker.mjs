/** The engine of an exported site: Pyodide, running the same requests as the server does. */

const PACKAGES = "/lib/packages";

/**
 * @param {string} address
 * @param {RequestCache} cache
 */
const reach = (address, cache) =>
  fetch(address, { cache }).catch(() => {
    throw new Error("the site did not answer, so check your connection");
  });

/**
 * @param {string} folder
 * @param {Record<string, number>} sizes of the compressed files, by name
 */
async function download(folder, sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  const files = Object.keys(sizes).map(async (name) => {
    // The folder's name is a digest, so any stored copy is good, whatever the host says.
    const response = await reach(folder + name, "force-cache");
    if (!response.ok || !response.body) throw new Error(`${name} gave error ${response.status}`);
    const counting = new TransformStream({
      transform(chunk, controller) {
        arrived += chunk.length;
        postMessage({ progress: arrived / total });
        controller.enqueue(chunk);
      },
    });
    const unpacked = response.body
      .pipeThrough(counting)
      .pipeThrough(new DecompressionStream("gzip"));
    const content = new Response(unpacked).blob().catch(() => {
      throw new Error(`${name} arrived damaged`);
    });
    return [name, await content];
  });
  return /** @type {Record<string, Blob>} */ (Object.fromEntries(await Promise.all(files)));
}

/** @param {{folder: string, sizes: Record<string, number>, readers: string, again: boolean}} engine */
async function start({ folder, sizes, readers, again }) {
  // What was stored may be what failed.
  if (again)
    await Promise.all(
      Object.keys(sizes).map((name) =>
        reach(folder + name, "reload").then((response) => response.blob()),
      ),
    );
  const [files, { loadPyodide }, runtime] = await Promise.all([
    download(folder, sizes),
    import(`${folder}pyodide.js`),
    import(`${folder}runtime.js`),
  ]);
  await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)); // Pyodide would hang if it is barred
  const held = {
    "pyodide.asm.wasm": files["runtime.bin"],
    "python_stdlib.zip": files["python.bin"],
  };
  const { fetch: overTheNetwork } = globalThis;
  globalThis.fetch = async (address, options) => {
    const content = Object.entries(held).find(([name]) => `${address}`.endsWith(name))?.[1];
    if (!content) return overTheNetwork(address, options);
    return new Response(content, { headers: { "Content-Type": "application/wasm" } });
  };
  const python = await loadPyodide({
    indexURL: folder,
    lockFileURL: `${folder}lock.json`,
    createPyodideModule: runtime.default,
    env: { PYTHONPATH: PACKAGES, PYTHONOPTIMIZE: "2" }, // as its bytecode, which has no docstrings
  });
  const install = async (/** @type {Blob | Response} */ archive) => {
    python.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir: PACKAGES });
    python.runPython("import importlib; importlib.invalidate_caches()");
  };
  await install(files["library.bin"]);
  const inPython = python.runPython(`
from vfnn_app.api.requests import answer
lambda route, body: answer(route, body.to_bytes())`);

  let canReadTables = false;
  return async (/** @type {string} */ route, /** @type {Uint8Array} */ body) => {
    if (route.startsWith("table") && !canReadTables) {
      try {
        const response = await reach(readers, "default");
        await install(new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))));
        canReadTables = true;
      } catch {
        const refusal = "The reader of tables could not be downloaded. Choose the table again.";
        return JSON.stringify({ refusal });
      }
    }
    return /** @type {string} */ (inPython(route, body));
  };
}

/** @type {Awaited<ReturnType<typeof start>>} */
let answer;

addEventListener("message", async ({ data: { engine, route, body } }) => {
  try {
    if (engine) answer = await start(engine);
    const bytes = route && new Uint8Array(await new Blob([body ?? ""]).arrayBuffer());
    postMessage(route ? { reply: await answer(route, bytes) } : { ready: true });
  } catch (error) {
    // A Python traceback ends in its cause.
    postMessage({ failure: `${/** @type {Error} */ (error).message}`.trim().split("\n").at(-1) });
  }
});

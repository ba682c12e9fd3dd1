/** The engine of an exported site: Pyodide, running the same requests as the server does. */

import { config } from "../config.mjs";
import { say } from "../words.mjs";
import { download } from "./download.mjs";

const PACKAGES = "/lib/packages";

/** @typedef {{folder: string, sizes: Record<string, number>, cache: RequestCache}} Source */

/** @param {Source} source */
async function downloadAll({ folder, sizes, cache }) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  const onArrival = (/** @type {number} */ bytes) => {
    arrived += bytes;
    postMessage({ progress: arrived / total });
  };
  const files = Object.keys(sizes).map(async (name) => [
    name,
    await download(folder + name, cache, onArrival),
  ]);
  return /** @type {Record<string, ArrayBuffer>} */ (Object.fromEntries(await Promise.all(files)));
}

/** @param {Source} source */
async function start(source) {
  const script = (/** @type {string} */ name) =>
    import(source.folder + name).catch((error) => {
      throw error instanceof TypeError ? new Error(say("site.lost")) : error;
    });
  const [files, { loadPyodide }, runtime] = await Promise.all([
    downloadAll(source),
    script("pyodide.js"),
    script("runtime.js"),
  ]);
  postMessage({ arrived: true }); // which ends the watch for a stall
  await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)); // Pyodide would hang if it is barred
  // It would also hang if a request of its own were lost, so it makes none.
  globalThis.fetch = async (address) => {
    const name = `${address}`.endsWith(".wasm") ? "runtime.bin" : "python.bin";
    return new Response(files[name], { headers: { "Content-Type": "application/wasm" } });
  };
  const python = await loadPyodide({
    indexURL: source.folder,
    lockFileContents: new TextDecoder().decode(files["lock.bin"]),
    createPyodideModule: runtime.default,
    env: { PYTHONPATH: PACKAGES, PYTHONOPTIMIZE: "2" }, // as its bytecode, which has no docstrings
  });
  const install = (/** @type {ArrayBuffer} */ archive) => {
    python.unpackArchive(archive, "zip", { extractDir: PACKAGES });
    python.runPython("import importlib; importlib.invalidate_caches()");
  };
  install(files["library.bin"]);
  for (const name in files) delete files[name];
  python.runPython(`
import json
from vfnn_core.words import CATALOGUE, SPOKEN
lambda words: SPOKEN.set(CATALOGUE | json.loads(words))`)(JSON.stringify(config.words));
  const inPython = python.runPython(`
from vfnn_app.api.requests import answer
lambda route, body: answer(route, body.to_bytes())`);

  let canReadTables = false;
  return async (/** @type {import("./engine.mjs").Request} */ { route, body, readers }) => {
    if (readers && !canReadTables) install(await readers.arrayBuffer());
    canReadTables ||= Boolean(readers);
    const bytes = new Uint8Array(await new Blob([body ?? ""]).arrayBuffer());
    return /** @type {string} */ (inPython(route, bytes));
  };
}

/** @type {Awaited<ReturnType<typeof start>>} */
let answer;

addEventListener("message", async ({ data: { engine, words, request } }) => {
  config.words ??= words;
  try {
    if (engine) answer = await start(engine);
    postMessage(request ? { reply: await answer(request) } : { ready: true });
  } catch (error) {
    // A Python traceback ends in its cause.
    postMessage({ failure: `${/** @type {Error} */ (error).message}`.trim().split("\n").at(-1) });
  }
});

/** Run by Node in a folder that holds Pyodide and `library.zip`; see `ahead.py`.
 *  It answers each line of its input, a function's name and its argument, with one line. */

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { loadPyodide } from "./pyodide.mjs";

// Node would print the line of the error, which is all of Pyodide.
process.on("uncaughtException", ({ message }) => {
  console.error(message);
  process.exit(1);
});
const python = await loadPyodide({
  env: { PYTHONPATH: "/library", PYTHONHASHSEED: "0", PYTHONOPTIMIZE: "2" },
  stdout: console.error,
});
python.unpackArchive(new Uint8Array(readFileSync("library.zip")), "zip", {
  extractDir: "/library",
});
python.runPython(`
import base64, importlib.util, json, marshal, math, sys
importlib.invalidate_caches()
from vfnn_app.api.requests import TrainRequest, answer, train_chunk

def train(request):
    return json.dumps(train_chunk(TrainRequest.parse(request.encode()), math.inf))

def bytecode(_):
    answer("link", b"")
    answer("train", b'{"settings": {}, "until": 1, "with_data": true}')
    specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    sources = {spec.origin: spec.loader for spec in specs if spec and str(spec.origin).endswith(".py")}
    unchecked, compiled = importlib.util.MAGIC_NUMBER + bytes([1]).ljust(12, bytes(1)), {}
    for path, loader in sources.items():
        name = path.removeprefix("/library/").split(".zip/")[-1]
        code = compile(loader.get_data(path), name, "exec", optimize=2)
        compiled[name] = base64.b64encode(unchecked + marshal.dumps(code)).decode()
    return json.dumps(compiled)`);

for await (const line of createInterface({ input: process.stdin })) {
  const [name, argument] = JSON.parse(line);
  console.log(python.globals.get(name)(argument));
}

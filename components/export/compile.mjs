/** Run by Node in a folder that holds Pyodide and `library.zip`, since only that Python can
 *  write its own bytecode; see `engine.py`. */

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide({ env: { PYTHONPATH: "/library", PYTHONHASHSEED: "0" } });
python.unpackArchive(new Uint8Array(readFileSync("library.zip")), "zip", {
  extractDir: "/library",
});
python.runPython(`
import importlib.util, marshal, sys, zipfile
importlib.invalidate_caches()
from vfnn_app.api.requests import answer
answer("link", b"")
answer("train", b'{"settings": {}, "until": 1, "with_data": true}')

specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
sources = {spec.origin: spec.loader for spec in specs if spec and str(spec.origin).endswith(".py")}
with zipfile.ZipFile("/compiled.zip", "w") as archive:
    for path, loader in sources.items():
        name = path.removeprefix("/library/").split(".zip/")[-1]
        code = compile(loader.get_data(path), name, "exec", optimize=2)
        unchecked = importlib.util.MAGIC_NUMBER + bytes([1]).ljust(12, bytes(1))
        archive.writestr(name, unchecked + marshal.dumps(code))`);
writeFileSync("compiled.zip", python.FS.readFile("/compiled.zip"));

"""What may import what. ``make lint`` holds the Python folders, and refuses cycles of modules."""

import re
import shutil
import subprocess
import sys

import pytest
from dash import Dash, html

from components.server.dash_patches import patch_dash
from scripts.harness import ROOT
from tests.browser.actions import lacking

ASSETS = ROOT / "assets"
LAYERS = "model < config.mjs < words.mjs < run < draw < shell < charts site < widgets"
LAYERS += " < gestures advice gallery studies landscape < stage < data < export < lab lesson"
LAYERS += " < pages < main.mjs"
EVERY_REQUEST = """
import json, pathlib
from components.api import requests
class Untried(dict):
    def __getitem__(self, name):
        self.pop(name, None)
        return requests.REQUESTS[name]
REQUESTS = Untried(requests.REQUESTS)
sample = lambda name: pathlib.Path("tests/samples", name).read_bytes()
[run] = REQUESTS["link"](b"", {"dataset": "circles"})["runs"]
reply = REQUESTS["train"](json.dumps({"settings": run["settings"], "until": 1}).encode(), {})
run["checkpoint"] = {"epoch": 1, "state": reply["frames"][-1]["state"]}
final = {"settings": run["settings"], "checkpoint": run["checkpoint"]}
assert REQUESTS["final"](json.dumps(final).encode(), {})["accuracy"]
state = run["checkpoint"]["state"]
plane = {"origin": state, "axes": [state] * 2, "spots": "AAAAAAAAAAA="}
plane["settings"] = run["settings"]
assert REQUESTS["landscape"](json.dumps(plane).encode(), {})["heights"]
assert REQUESTS["script"](json.dumps(run).encode(), {})["script"]
assert all(REQUESTS["open"](sample(name), {})["runs"] for name in ("run-1.json", "model-1.json"))
assert REQUESTS["table"](sample("table.csv"), {"plot": "components"})["data"]
for name in ("all-text.csv", "many-gaps.csv", "weka.arff", "libsvm.txt", "sheet.ods"):
    assert REQUESTS["table"](sample(f"tables/{name}"), {"plot": "components"})["data"]
[curve] = REQUESTS["link"](b"", {"dataset": "wave"})["runs"]
assert REQUESTS["paths"](json.dumps({"settings": curve["settings"]}).encode(), {})["paths"]
assert REQUESTS["homework"](sample("hand-in-1.json"), {})["name"]
assert not REQUESTS, f"Add a call of {[*REQUESTS]} here."
"""
WEB = {"flask", "werkzeug", "dash", "plotly"}


@pytest.mark.parametrize(
    ("code", "barred"),
    [
        (EVERY_REQUEST, {*WEB, "sklearn", "scipy"}),
        ("from vfnn_core import make_dataset; make_dataset('moons')", {*WEB, "sklearn", "scipy"}),
        ("from vfnn_core import *; VFNNClassifier, read_table", WEB),
        ("from components.commands import grade, lessons", {"sklearn"}),
    ],
    ids=["requests", "make_dataset", "the core", "marking"],
)
def test_no_heavy_library_is_loaded(code, barred):
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    assert barred & set(subprocess.check_output(command, cwd=ROOT, text=True).split()) == set()


def test_the_browsers_folders_import_one_way():
    rank = {name: at for at, names in enumerate(LAYERS.split("<")) for name in names.split()}
    for path in ASSETS.rglob("*.mjs"):
        for target in re.findall(r'(?<!@)import\b[^;"]*"(\.[^"]+)"', path.read_text("utf-8")):
            ours, theirs = (
                each.resolve().relative_to(ASSETS).parts[0] for each in (path, path.parent / target)
            )
            assert ours == theirs or rank[theirs] < rank[ours], f"{path} imports {target}"


def test_the_model_the_state_and_the_painting_load_without_a_document():
    node = shutil.which("node") or lacking("Install Node.js.")
    paths = [path for name in ("model", "run", "draw") for path in (ASSETS / name).iterdir()]
    code = "".join(f'import "{path.as_uri()}";' for path in paths)
    subprocess.run([node, "--input-type=module", "-e", code], check=True)


def test_dash_still_has_what_is_patched():
    """If this fails, Dash has changed: see ``components/server/dash_patches.py``."""
    app = Dash(assets_folder=ASSETS, use_async=False)
    app.layout = html.Div()
    before = app.server.test_client().get("/").text
    for part in ("<html>", "/dcc/", "/polyfill@", "/_dash-component-suites/", "_favicon.ico"):
        assert part in before, f"Dash's page no longer has {part}, which dash_patches.py replaces"

    app = Dash(assets_folder=ASSETS, use_async=False)
    app.layout = html.Div()
    patch_dash(app, lambda path: path == "known")
    client = app.server.test_client()
    after = client.get("/known").text
    assert not re.search(
        "<html>|src=[^>]*/(dash_table|dcc)/|_dash-component-suites/|_favicon", after
    )
    for script in re.findall(r'<script src="(.*?)"', after):
        assert client.get(script).status_code == 200, script
    assert client.get("/unknown").status_code == 404
    assert client.post("/_dash-update-component").status_code == 404

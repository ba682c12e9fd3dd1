"""Every file of an exported site. No address in it is absolute, so it works under any path."""

import hashlib
import json
import re
from importlib.metadata import distributions
from pathlib import Path
from posixpath import relpath
from typing import Any

from dash import html
from plotly.io.json import to_json_plotly

from vfnn_core.experiments.sources import BUNDLED, bundled_csv
from vfnn_core.words import say

from ..api.display import Display
from ..api.links import TRACKERS, read_link
from ..lessons.loading import LessonIndex
from ..lessons.pages import lesson_pages
from ..page.frame import frame
from ..paths import ASSETS
from ..server.pages import fixed_pages
from .ahead import work_ahead
from .engine import Engine, Files
from .recordings import USUAL, openings
from .shell import ROOT, shell

_CACHE = "trained-ahead.json"


def site_files(packages: list[Path], index: LessonIndex) -> Files:
    pages = fixed_pages(ROOT) | lesson_pages(ROOT, index) | {"lab": _no_lab()}
    layouts = {page: json.loads(to_json_plotly(page)) for page in dict.fromkeys(pages.values())}
    wanted = {page: [*openings(_configurations(layout))] for page, layout in layouts.items()}
    plain = read_link({})
    default = next(openings(plain))
    # Each epoch of the default run is stored, but in a second file, which playing does not need.
    first = [default.evenly(default.stages[0][1]), default.evenly(1), *wanted[pages[""]]]
    # A lesson's run can be opened in the playground too.
    linked = [run for runs in wanted.values() for run in runs if "own" not in run.changes]
    wanted[pages[""]] = first + [run for run in linked if not run.state]

    engine = Engine(packages)
    runs = (run for each in wanted.values() for run in each)
    bytecode, recordings = work_ahead(engine.for_node(), runs, packages[0].with_name(_CACHE))
    parts = engine.for_browser(bytecode)
    folder = f"engine/{_digest(b''.join(parts.values()))}/"
    frame_html, files = shell()
    files |= {folder + name: content for name, content in parts.items()} | {".nojekyll": b""}
    licences = engine.licences | _other_licences()
    files |= {f"licences/{name}": text for name, text in licences.items()}

    def add(kind: str, content: bytes, ending: str = "json") -> str:
        files[name := f"{kind}/{_digest(content)}.{ending}"] = content
        return name

    sizes = {name: len(content) for name, content in parts.items() if name.endswith(".bin")}
    display = Display.model_json_schema()["properties"]
    shared = {
        "engine": {"folder": folder, "sizes": sizes},
        "tables": {name: add("tables", bundled_csv(name), "csv") for name in BUNDLED},
        "readers": add("tables", engine.readers(), "bin"),
        "links": {"plain": plain, "display": display, "trackers": TRACKERS},
        "usual": USUAL,
    }
    listings = {
        run: run.listing(reply) | {"file": add("runs", json.dumps(reply).encode())}
        for run, reply in recordings.items()
    }
    described = {}
    for page, layout in layouts.items():
        listed = [listings[run] for run in dict.fromkeys(wanted[page]) if run in listings]
        own = {"layout": layout, "recordings": listed}
        described[page] = add("pages", json.dumps(own | shared).encode())
    for path, page in pages.items():
        text = frame_html.replace(ROOT, relpath(".", path or ".") + "/")
        text = text.replace("<html ", f'<html data-page="{described[page]}" ')
        files[f"{path}/index.html".lstrip("/")] = text.encode()
    return files


def _no_lab() -> html.Div:
    back = html.A(say("site.no_lab.back"), href=ROOT)
    body = html.Main([html.H2(say("site.no_lab.title")), html.P(say("site.no_lab.why")), back])
    return frame("missing", ROOT, {}, [], [body])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _configurations(part: Any) -> list[Any]:
    """What a layout hands to the browser's modules as JSON."""
    if isinstance(part, list):
        return [found for each in part for found in _configurations(each)]
    props = part.get("props", {}) if isinstance(part, dict) else {}
    own = [json.loads(props[name]) for name in ("data-config", "data-step") if name in props]
    return own + (_configurations(props["children"]) if "children" in props else [])


def _other_licences() -> Files:
    """Of what the pages load, and of the bundled tables' source."""
    files = {"README.txt": Path(__file__).with_name("licences.txt").read_bytes()}
    if (in_a_clone := ASSETS.with_name("LICENSE")).is_file():
        files["vfnn/LICENSE"] = in_a_clone.read_bytes()
    for name in ("vfnn", "dash", "plotly", "scikit-learn"):
        for file in (file for each in distributions(name=name) for file in each.files or []):
            if file.parts[0].endswith(".dist-info") and re.match("LICEN|COPYING", file.name):
                files[f"{name}/{file.name}"] = file.read_binary()
    return files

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
from tqdm import tqdm

from vfnn_core.experiments.sources import BUNDLED, bundled_csv

from ..api.links import read_link
from ..lessons.loading import LessonIndex
from ..lessons.pages import lesson_pages
from ..page.frame import frame
from ..page.presets import PRESETS
from ..paths import ASSETS
from ..server.pages import fixed_pages
from .engine import Files, engine_files
from .recordings import openings, record
from .shell import ROOT, shell

_LINKS = {"": read_link({})} | {f"?{each['link']}": each["opened"] for each in PRESETS.values()}


def site_files(packages: list[Path], index: LessonIndex) -> Files:
    engine, readers, licences = engine_files(packages)
    folder = f"engine/{_digest(b''.join(engine.values()))}/"
    frame_html, files = shell()
    files |= {folder + name: content for name, content in engine.items()} | {".nojekyll": b""}
    files |= {f"licences/{name}": text for name, text in (licences | _other_licences()).items()}

    def add(kind: str, content: bytes, ending: str = "json") -> str:
        files[name := f"{kind}/{_digest(content)}.{ending}"] = content
        return name

    sizes = {name: len(content) for name, content in engine.items() if name.endswith(".bin")}
    tables = {name: add("tables", bundled_csv(name), "csv") for name in BUNDLED}
    parts = {"folder": folder, "sizes": sizes, "readers": add("tables", readers, "bin")}
    shared = {"engine": parts, "tables": tables}

    pages = fixed_pages(ROOT) | lesson_pages(ROOT, index) | {"lab": _no_lab()}
    layouts = {page: json.loads(to_json_plotly(page)) for page in dict.fromkeys(pages.values())}
    links = {pages[""]: _LINKS}
    wanted = {
        page: dict.fromkeys(openings([links.get(page), _configurations(layout)]))
        for page, layout in layouts.items()
    }
    plain = next(openings(_LINKS[""]))
    runs = dict.fromkeys(opening for each in wanted.values() for opening in each)
    recorded = {
        run: add("runs", json.dumps(record(run, finely=run == plain)).encode())
        for run in tqdm(runs, "Training each run's first seconds", unit="run", disable=None)
    }
    for path, page in pages.items():
        listed = [{"match": o.match, "state": o.state, "file": recorded[o]} for o in wanted[page]]
        own = {"layout": layouts[page], "links": links.get(page, {}), "recordings": listed}
        described = add("pages", json.dumps(own | shared).encode())
        text = frame_html.replace(ROOT, relpath(".", path or ".") + "/")
        text = text.replace("<html ", f'<html data-page="{described}" ')
        files[f"{path}/index.html".lstrip("/")] = text.encode()
    return files


def _no_lab() -> html.Div:
    why = (
        "The Lab needs scikit-learn, which does not run in a browser. To use it, clone the vfnn "
        "project and type “make run” in its folder. That needs Python 3.11 or newer."
    )
    back = html.A("Back to the playground", href=ROOT)
    body = html.Main([html.H2("The Lab is not on this site"), html.P(why), back])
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

"""Every file of an exported site. No address in it is absolute, so it works under any path."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from importlib.metadata import distributions
from pathlib import Path
from posixpath import relpath
from typing import Any

from dash import html
from plotly.io.json import to_json_plotly

from vfnn_core.experiments.sources import BUNDLED, bundled_csv
from vfnn_core.words import say, speaking
from vfnn_core.words.languages import languages

from ..api.display import Display
from ..api.links import TRACKERS, read_link
from ..api.wire import Json
from ..lessons.loading import LessonIndex
from ..lessons.pages import lesson_pages, own_language
from ..page.frame import ENGINE_WORDS, frame
from ..paths import ASSETS
from ..server.pages import fixed_pages
from .ahead import work_ahead
from .engine import Engine, Files
from .recordings import USUAL, Opening, openings
from .shell import ROOT, shell

_CACHE = "trained-ahead.json"


def site_files(packages: list[Path], index: LessonIndex) -> Files:
    spoken = _in_each_language(
        lambda: fixed_pages(ROOT) | lesson_pages(ROOT, index) | {"lab": _no_lab()}
    )
    pages = spoken["en"]
    # A lesson's steps share its page.
    paths = {page: path for path, page in pages.items()}
    layouts = {
        page: {code: _layout(each[path]) for code, each in spoken.items()}
        for page, path in paths.items()
    }
    wanted = {page: [*openings(_configurations(each["en"]))] for page, each in layouts.items()}
    plain = read_link({})
    default = next(openings(plain))
    # Each epoch of the default run is stored, but in a second file, which playing does not need.
    first = [default.evenly(default.stages[0][1]), default.evenly(1), *wanted[pages[""]]]
    # A lesson's run can be opened in the playground too.
    linked = [run for runs in wanted.values() for run in runs if "own" not in run.changes]
    wanted[pages[""]] = first + [run for run in linked if not run.state]

    site, engine = _Site(), Engine(packages)
    site.add_engine(engine, (run for each in wanted.values() for run in each), packages[0].parent)
    site.files |= {".nojekyll": b""} | _licences("scikit-learn")
    display = Display.model_json_schema()["properties"]
    site.shared |= {
        "tables": {name: site.add("tables", bundled_csv(name), "csv") for name in BUNDLED},
        "readers": site.add("tables", engine.readers(), "bin"),
        "links": {"plain": plain, "display": display, "trackers": TRACKERS},
    }
    described = {page: site.describe(layout, wanted[page]) for page, layout in layouts.items()}
    for path, page in pages.items():
        site.add_page(path, described[page], own_language(index, path))
    return site.files


def single_page(page: Callable[[], html.Div], language: str, packages: list[Path]) -> Files:
    """A site of one lesson. Without ``packages`` it has no engine, and can show no run."""
    site, layouts = _Site(), _in_each_language(lambda: _layout(page()))
    runs = [*openings(_configurations(layouts["en"]))]
    if packages:
        site.add_engine(Engine(packages), runs, packages[0].parent)
    site.add_page("", site.describe(layouts, runs), language)
    return site.files


class _Site:
    def __init__(self) -> None:
        self._html, self.files = shell()
        self.files |= _licences("vfnn", "dash", "plotly")
        self.shared: Json = {"usual": USUAL}
        """What every page is told; see ``assets/site/site.mjs``."""
        self._listings: dict[Opening, Json] = {}

    def add(self, kind: str, content: bytes, ending: str = "json") -> str:
        self.files[name := f"{kind}/{_digest(content)}.{ending}"] = content
        return name

    def add_engine(self, engine: Engine, runs: Iterable[Opening], cache: Path) -> None:
        """With the first seconds of these runs."""
        bytecode, recordings = work_ahead(engine.for_node(), runs, cache / _CACHE)
        parts = engine.for_browser(bytecode)
        folder = f"engine/{_digest(b''.join(parts.values()))}/"
        self.files |= {folder + name: content for name, content in parts.items()}
        self.files |= {f"licences/{name}": text for name, text in engine.licences.items()}
        sizes = {name: len(content) for name, content in parts.items() if name.endswith(".bin")}
        self.shared["engine"] = {"folder": folder, "sizes": sizes}
        self._listings = {
            run: run.listing(reply) | {"file": self.add("runs", json.dumps(reply).encode())}
            for run, reply in recordings.items()
        }

    def describe(self, layouts: dict[str, Json], runs: list[Opening]) -> str:
        """Writes a file for each language, and returns the stem of their names."""
        listed = [self._listings[run] for run in dict.fromkeys(runs) if run in self._listings]
        files = {}
        for code, layout in layouts.items():
            words = {name: languages().catalogues[code][name] for name in ENGINE_WORDS}
            own = {"layout": layout, "recordings": listed, "engineWords": words}
            files[code] = json.dumps(own | self.shared).encode()
        stem = f"pages/{_digest(b''.join(files.values()))}"
        self.files |= {f"{stem}.{code}.json": content for code, content in files.items()}
        return stem

    def add_page(self, path: str, described: str, language: str) -> None:
        """``language`` is the one that its lesson asks for, if any."""
        text = self._html.replace(ROOT, relpath(".", path or ".") + "/")
        codes = " ".join(languages().catalogues)
        data = f'data-page="{described}" data-languages="{codes}" data-lesson-language="{language}"'
        text = text.replace("<html ", f"<html {data} ")
        self.files[f"{path}/index.html".lstrip("/")] = text.encode()


def _in_each_language(make: Callable[[], Any]) -> dict[str, Any]:
    made = {}
    for code, catalogue in languages().catalogues.items():
        with speaking(catalogue):
            made[code] = make()
    return made


def _layout(page: html.Div) -> Any:
    return json.loads(to_json_plotly(page))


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


def _licences(*packages: str) -> Files:
    """Of what the pages load, and of the bundled tables' source."""
    files = {"README.txt": Path(__file__).with_name("licences.txt").read_bytes()}
    if (in_a_clone := ASSETS.with_name("LICENSE")).is_file():
        files["vfnn/LICENSE"] = in_a_clone.read_bytes()
    for name in packages:
        for file in (file for each in distributions(name=name) for file in each.files or []):
            if file.parts[0].endswith(".dist-info") and re.match("LICEN|COPYING", file.name):
                files[f"{name}/{file.name}"] = file.read_binary()
    return {f"licences/{name}": text for name, text in files.items()}

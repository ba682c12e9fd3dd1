"""The HTML that every exported page shares, and the scripts and styles that it loads."""

import json
import re
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from vfnn_core.words import say, speaking
from vfnn_core.words.languages import languages

from ..application import create_app
from ..paths import ASSETS
from ..server.static import PLOTLY, digest
from .engine import Files

ROOT = "{vfnn-root}/"
"""Stands for the site's path; see ``assets/site/site.mjs``."""
MISSING = "404.html"
"""What most hosts show for an address that has no file."""
_STYLESHEET = re.compile(r'<link rel="stylesheet"[^>]*>\s*')


def shell() -> tuple[str, Files]:
    """The server's own HTML, all that it loads, and the page for an unknown address.

    Modules become ``.js``, since many hosts do not know ``.mjs``. Dash asks for two JSON documents
    under names that no plain host serves as JSON, so a script answers for them.
    """
    client, assets = create_app(prefix="").server.test_client(), f"assets/{digest(ASSETS)}/"
    index = re.sub(r"\?m=[\d.]+", "", client.get("/").text).replace(".mjs", ".js")
    files = {
        assets + path.relative_to(ASSETS).as_posix().replace(".mjs", ".js"): (
            path.read_bytes().replace(b".mjs", b".js")
        )
        for path in sorted(ASSETS.rglob("*"))
        if path.suffix in (".mjs", ".js", ".css", ".svg")
    }
    loaded = re.findall(f'src="/{assets}libraries/(.+?)"', index)
    for name in (*loaded, PLOTLY):
        files[f"{assets}libraries/{name}"] = client.get(f"/{assets}libraries/{name}").data
    answers = {name: client.get(f"/{name}").text for name in ("_dash-layout", "_dash-dependencies")}
    script = _text("dash-answers.js").replace("ANSWERS", json.dumps(answers))
    files[f"{assets}dash-answers.js"] = script.encode()

    # The address changes as a lesson is turned, and a browser then looks for the icon anew.
    icon = "data:image/svg+xml," + quote((ASSETS / "logo.svg").read_text("utf-8"))
    index = index.replace(f"/{assets}logo.svg", icon)
    files[MISSING] = (
        _filled(
            "missing.html",
            icon=icon,
            logo=f"{assets}logo.svg",
            title=say("missing.title"),
            heading=say("missing.heading"),
            back=say("missing.back"),
        )
        .replace(
            "WORDS",
            _chosen_words({name: f"missing.{name}" for name in ("title", "heading", "back")}),
        )
        .encode()
    )

    # A browser shows nothing while it waits for a file in the head, so no message could be seen.
    keys = {name: f"site.page.{name}" for name in ("lost", "stalled", "mistyped")}
    words = _chosen_words(keys | {"again": "site.try_again"})
    start = f"<script>{_text('start.js').replace('WORDS', words)}</script>"
    loads = [*_STYLESHEET.findall(index), f'<script src="/{assets}dash-answers.js"></script>']
    index = _STYLESHEET.sub("", index).replace("<body>", "".join(["<body>", start, *loads]))
    index = index.replace("</head>", '<meta name="color-scheme" content="light dark"></head>')
    return index.replace(f'"/{assets}', f'"{ROOT}{assets}'), files


def _chosen_words(keys: dict[str, str]) -> str:
    """JavaScript for a few sentences in the visitor's language, for when no catalogue loads."""
    words = {}
    for code, catalogue in languages().catalogues.items():
        with speaking(catalogue):
            words[code] = {"code": code} | {name: say(key) for name, key in keys.items()}
    listed = json.dumps(words, ensure_ascii=False).replace("<", "\\u003c")
    return _text("few-words.js").strip().removesuffix(";").replace("LISTED", listed)


def _filled(name: str, **texts: str) -> str:
    return Template(_text(name)).substitute({key: escape(text) for key, text in texts.items()})


def _text(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")

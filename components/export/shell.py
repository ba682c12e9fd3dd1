"""The HTML that every exported page shares, and the scripts and styles that it loads."""

import json
import re
from pathlib import Path
from urllib.parse import quote

from ..application import create_app
from ..paths import ASSETS
from ..server.static import PLOTLY, digest
from .engine import Files

ROOT = "{vfnn-root}/"
"""Stands for the site's path; see ``assets/site/site.mjs``."""


def shell() -> tuple[str, Files]:
    """The server's own HTML, and all that it loads.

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
    script = Path(__file__).with_name("dash-answers.js").read_text("utf-8")
    files[f"{assets}dash-answers.js"] = script.replace("ANSWERS", json.dumps(answers)).encode()

    # The address changes as a lesson is turned, and a browser then looks for the icon anew.
    icon = "data:image/svg+xml," + quote((ASSETS / "logo.svg").read_text("utf-8"))
    index = index.replace(f"/{assets}logo.svg", icon)
    index = index.replace("</head>", f'<script src="/{assets}dash-answers.js"></script></head>')
    return index.replace(f'"/{assets}', f'"{ROOT}{assets}'), files

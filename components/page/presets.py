"""The presets, which are data: see ``presets.toml``."""

import tomllib
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from ..api.links import read_link

PRESETS: dict[str, dict[str, Any]] = {
    name: preset | {"opened": read_link(dict(parse_qsl(preset["link"])))}
    for name, preset in tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text("utf-8")
    ).items()
}

"""The presets and their gallery, which are data: see ``presets.toml``."""

import tomllib
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from ..api.links import read_link

_GROUPS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))

GALLERY = {subject: list(presets) for subject, presets in _GROUPS.items()}
PRESETS: dict[str, dict[str, Any]] = {
    name: preset | {"opened": read_link(dict(parse_qsl(preset["link"])))}
    for presets in _GROUPS.values()
    for name, preset in presets.items()
}

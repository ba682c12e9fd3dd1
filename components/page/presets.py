"""The presets, which are data: see ``presets.toml``."""

import tomllib
from pathlib import Path

PRESETS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text("utf-8")
)

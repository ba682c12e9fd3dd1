"""The catalogue of all that a page can say. ``assets/words.mjs`` reads the same one.

``en.json`` is in i18next's JSON format, version 4: nested keys, ``{{name}}`` for a value,
``{{name, number}}`` for one with its thousands marked, and ``_one`` and ``_other`` for plurals.
``languages.py`` lays the other files over it.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources import files
from typing import Any

from .plurals import plural_form

Catalogue = dict[str, Any]
CATALOGUE: Catalogue = json.loads((files(__name__) / "en.json").read_bytes())
CATALOGUE["language"]["code"] = "en"
PLACEHOLDER = re.compile(r"\{\{(\w+)(, number)?\}\}")
SPOKEN = ContextVar("spoken", default=CATALOGUE)
"""The catalogue that ``say`` reads. Each thread has its own."""


@contextmanager
def speaking(catalogue: Catalogue) -> Iterator[None]:
    token = SPOKEN.set(catalogue)
    try:
        yield
    finally:
        SPOKEN.reset(token)


def say(key: str, /, **values: Any) -> str:
    """The text under a key such as ``"toolbar.play"``. The value ``count`` chooses a plural."""
    *path, name = key.split(".")
    section = SPOKEN.get()
    language = section["language"]
    for part in path:
        section = section[part]
    if name not in section and "count" in values:
        forms = (values["count"], plural_form(language["code"], values["count"]))
        name += next((f"_{form}" for form in forms if f"{name}_{form}" in section), "_other")

    def filled(found: re.Match[str]) -> str:
        value = values[found[1]]
        return f"{value:,}".replace(",", language["thousands"]) if found[2] else format(value)

    return PLACEHOLDER.sub(filled, section[name])

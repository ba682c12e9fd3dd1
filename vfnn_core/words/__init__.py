"""The catalogue of all that a page can say. ``assets/words.mjs`` reads the same one.

``en.json`` is in i18next's JSON format, version 4: nested keys, ``{{name}}`` for a value,
``{{name, number}}`` for one with its thousands marked, and ``_one`` and ``_other`` for plurals.
"""

import json
import re
from importlib.resources import files
from typing import Any

CATALOGUE: dict[str, Any] = json.loads((files(__name__) / "en.json").read_bytes())
_PLACEHOLDER = re.compile(r"\{\{(\w+)(, number)?\}\}")


def say(key: str, /, **values: Any) -> str:
    """The text under a key such as ``"toolbar.play"``. The value ``count`` chooses a plural."""
    *path, name = key.split(".")
    section = CATALOGUE
    for part in path:
        section = section[part]
    plural = f"{name}_{'one' if values.get('count') == 1 else 'other'}"
    text: str = section[plural if plural in section else name]
    return _PLACEHOLDER.sub(lambda found: format(values[found[1]], "," if found[2] else ""), text)

"""The languages: the files beside this one, and then those in the folder $VFNN_LANGUAGES.

Each is laid over English. A sentence that is missing or faulty stays as it was.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from . import CATALOGUE, PLACEHOLDER, Catalogue
from .plurals import FORMS

_CODE = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?")
_PLURAL = re.compile(rf"_({'|'.join(FORMS)})$")


class Languages(NamedTuple):
    catalogues: dict[str, Catalogue]
    """By code, in lower case. English is first."""
    faults: list[str]

    def closest(self, wishes: Iterable[str]) -> Catalogue:
        """For the first wish that can be met, as "pt-BR" is by "pt". See ``shell/language.mjs``."""
        for wish in wishes:
            code = wish.strip().lower().replace("_", "-")
            while code and code not in self.catalogues:
                code = code.rpartition("-")[0]
            if code:
                return self.catalogues[code]
        return self.catalogues["en"]


def languages() -> Languages:
    return _load(os.environ.get("VFNN_LANGUAGES", ""))


@cache
def _load(folder: str) -> Languages:
    found = Languages({"en": CATALOGUE}, [])
    paths = [path for path in sorted(Path(__file__).parent.glob("*.json")) if path.stem != "en"]
    if folder and not Path(folder).is_dir():
        found.faults.append(f"The languages’ folder, {folder}, is not a folder.")
    elif folder:
        paths += sorted(Path(folder).glob("[!.]*.json"))
    for path in paths:
        faults: list[str] = []
        try:
            found.catalogues.update(_read(path, found.catalogues, faults))
        except (OSError, ValueError, RecursionError) as error:
            faults.append(f"it was left out: {error}")
        found.faults.extend(f"{path.name}: {fault}." for fault in faults)
    return found


def _read(path: Path, known: dict[str, Catalogue], faults: list[str]) -> dict[str, Catalogue]:
    """A file for a language that is known, or for a region of one, need hold only its changes."""
    if not _CODE.fullmatch(code := path.stem.lower().replace("_", "-")):
        raise ValueError("its name must be a language’s code, as in fr.json or pt-PT.json")
    if not isinstance(given := json.loads(path.read_bytes()), dict):
        raise ValueError("it must have the same form as en.json")
    base = Languages(known, []).closest([code])
    if base["language"]["code"] != code:
        base = base | {"language": base["language"] | {"name": path.stem}}
    catalogue = _laid_over(base, given, CATALOGUE, "", faults)
    catalogue["language"]["code"] = code
    if code != "en" and catalogue["language"]["name"] == CATALOGUE["language"]["name"]:
        faults.append("language.name is still “English”, so the menu shows the file’s name")
        catalogue["language"]["name"] = path.stem
    return {code: catalogue}


def _laid_over(
    base: Catalogue, given: Catalogue, english: Catalogue, path: str, faults: list[str]
) -> Catalogue:
    merged = dict(base)
    # An English singular is for exactly 1, whatever the language's own rule.
    for name in {_sentence(key, english) for key in english} if base is english else ():
        if f"{name}_other" in english:
            merged[f"{name}_1"] = merged.pop(f"{name}_one")
    for name, section in english.items():
        if isinstance(section, dict):
            part = given[name] if isinstance(given.get(name), dict) else {}
            merged[name] = _laid_over(base[name], part, section, f"{path}{name}.", faults)
    sentences: dict[str, Catalogue] = {}
    for key, text in given.items():
        if not (isinstance(text, dict) and isinstance(english.get(key), dict)):
            sentences.setdefault(_sentence(key, english), {})[key] = text
    for name, forms in sentences.items():
        if problem := next(_problems(name, forms, english), None):
            faults.append(f"{path}{name} {problem}")
        else:
            for form in (1, *FORMS) if f"{name}_other" in english else ():
                merged.pop(f"{name}_{form}", None)
            merged |= forms
    return merged


def _sentence(key: str, english: Catalogue) -> str:
    """The key without its plural form. A key such as ``too_few`` has none."""
    name = _PLURAL.sub("", key)
    return name if f"{name}_other" in english else key


def _problems(name: str, forms: dict[str, Any], english: Catalogue) -> Iterator[str]:
    """Of one sentence, with its plural ``forms`` by key."""
    originals = [text for key, text in english.items() if _sentence(key, english) == name]
    plural = f"{name}_other" in english
    if not originals:
        yield "is not in en.json"
    elif not all(isinstance(text, str) for text in (*originals, *forms.values())):
        yield f"must be {'a text' if isinstance(originals[0], str) else 'a section'}, as in en.json"
    elif plural and (name in forms or f"{name}_other" not in forms):
        yield f"needs plural forms, and {name}_other among them"
    else:
        places = [_placeholders(text) for text in originals]
        count = {"{{count}}", "{{count, number}}"} if plural else set()
        allowed, needed = count.union(*places), set.intersection(*places) - count
        for key, text in forms.items():
            own = _placeholders(text)
            if wrong := own - allowed:
                yield f"has {min(wrong)}, which the English does not have"
            if lacking := needed - own:
                yield f"lacks {min(lacking)}"
            if key.endswith("_other") and count & _placeholders(english[key]) and not count & own:
                yield "lacks {{count}}"
            rest = PLACEHOLDER.sub("", text)
            if "{{" in rest or rest.count("{") != rest.count("}"):
                yield "has a broken placeholder"
            if not text.strip() and originals[0].strip() and name != "thousands":
                yield "is empty"


def _placeholders(text: str) -> set[str]:
    return {found[0] for found in PLACEHOLDER.finditer(text)}

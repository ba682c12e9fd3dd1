"""The catalogue against the code that uses it, and against i18next, whose format it has."""

import ast
import json
import re
import shutil
import subprocess
from functools import reduce
from operator import getitem

from scripts.harness import ROOT
from tests.browser.actions import lacking
from vfnn_core.model.elements import FIELDS
from vfnn_core.words import CATALOGUE, say

SOURCES = {
    path: path.read_text("utf-8")
    for folder in ("assets", "components", "vfnn_core")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".mjs")
}
BOTH = """
import { readFileSync } from "node:fs";
import i18next from "i18next";
import { config } from "./assets/config.mjs";
import { say } from "./assets/words.mjs";
const { words, cases } = JSON.parse(readFileSync(0, "utf8"));
config.words = words;
const interpolation = { escapeValue: false };
await i18next.init({ lng: "en", resources: { en: { translation: words } }, interpolation });
const standard = (key, values) => i18next.t(key, { count: values.count, replace: values });
process.stdout.write("\\n" + JSON.stringify(cases.map((c) => [standard(...c), say(...c)])));
"""


def entries(section=CATALOGUE, path=()):
    for name, entry in section.items():
        if isinstance(entry, dict):
            yield from entries(entry, (*path, name))
        else:
            yield ".".join((*path, re.sub("_(one|other)$", "", name))), entry


TEXTS = dict(entries())


def placeholders(key):
    *path, name = key.split(".")
    plural = name not in reduce(getitem, path, CATALOGUE)
    return set(re.findall(r"\{\{(\w+)", TEXTS[key])) | ({"count"} if plural else set())


def test_python_and_the_browser_say_what_i18next_does():
    cases = [
        (key, dict.fromkeys(placeholders(key), count))
        for key in TEXTS
        for count in (0, 1, 12345)
        if count or "count" in placeholders(key)
    ]
    cases.append(("own.back", {"name": "<b>$& {{name}} \\1"}))
    node = shutil.which("node") or lacking("Install Node.js.")
    given = json.dumps({"words": CATALOGUE, "cases": cases})
    command = [node, "--input-type=module", "-e", BOTH]
    printed = subprocess.check_output(command, input=given, cwd=ROOT, encoding="utf-8")
    for (key, values), said in zip(cases, json.loads(printed.split("\n")[-1]), strict=True):
        assert said == [say(key, **values)] * 2


def test_every_key_in_the_code_is_in_the_catalogue_and_every_entry_is_used():
    code = "\n".join(SOURCES.values())
    assert set(re.findall(r"""\bsay\(\s*["']([\w.-]+)["']""", code)) - TEXTS.keys() == set()
    made = set(re.findall(r"""["'`](\w+\.[\w.]*\$?\{[^"'`]*)["'`]""", code))
    patterns = "|".join(re.sub(r"\$?\{.*?\}", "[^.]+", each) for each in made)
    keys = {key.removesuffix("_regress") for key in TEXTS}
    assert keys <= TEXTS.keys()
    unused = [key for key in keys if key not in code and not re.fullmatch(patterns, key)]
    assert unused == []


def test_each_field_has_its_caption_and_its_hint():
    assert CATALOGUE["captions"]["field"].keys() == FIELDS.keys()
    assert CATALOGUE["hints"]["drag"].keys() == FIELDS.keys()


def test_python_gives_each_sentence_its_values():
    for path, code in SOURCES.items():
        for call in ast.walk(ast.parse(code)) if path.suffix == ".py" else ():
            said = isinstance(call, ast.Call) and getattr(call.func, "id", "") == "say"
            if said and isinstance(key := call.args[0], ast.Constant):
                assert {each.arg for each in call.keywords} == placeholders(key.value), key.value

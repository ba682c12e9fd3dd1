"""The catalogue against the code that uses it, and against i18next, whose format it has."""

import ast
import json
import re
import shutil
import subprocess
from functools import reduce
from operator import getitem

import pytest

from components.api.settings import TASKS
from components.lessons.prose import to_html
from scripts.harness import ROOT
from tests.browser.actions import lacking
from vfnn_core.model.elements import FIELDS
from vfnn_core.words import CATALOGUE, say, speaking
from vfnn_core.words.languages import languages
from vfnn_core.words.plurals import RULES, plural_form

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
const { code, words, file, cases } = JSON.parse(readFileSync(0, "utf8"));
config.words = words;
const resources = { en: { translation: file.en }, [code]: { translation: file[code] } };
const interpolation = { escapeValue: false };
await i18next.init({ lng: code, fallbackLng: "en", resources, interpolation });
const marked = (value) => value.toLocaleString("en").replaceAll(",", words.language.thousands);
i18next.services.formatter.add("number", marked);
const standard = (key, values) => i18next.t(key, { count: values.count, replace: values });
process.stdout.write("\\n" + JSON.stringify(cases.map((c) => [standard(...c), say(...c)])));
"""
PLURALS = """
const [codes, counts] = JSON.parse(process.argv[1]);
const rules = codes.map((code) => new Intl.PluralRules(code));
console.log(JSON.stringify(rules.map((each) => counts.map((count) => each.select(count)))));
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


def node(*arguments, given=""):
    command = [shutil.which("node") or lacking("Install Node.js."), *arguments]
    printed = subprocess.check_output(command, input=given, cwd=ROOT, encoding="utf-8")
    return json.loads(printed.strip().split("\n")[-1])


@pytest.mark.parametrize("code", languages().catalogues)
def test_python_and_the_browser_say_what_i18next_does(code):
    cases = [
        (key, dict.fromkeys(placeholders(key), count))
        for key in TEXTS.keys() - {"language.code"}
        for count in (0, 1, 12345)
        if count or "count" in placeholders(key)
    ]
    cases.append(("own.back", {"name": "<b>$& {{name}} \\1"}))
    words = languages().catalogues[code]
    file = {c: json.loads((ROOT / f"vfnn_core/words/{c}.json").read_bytes()) for c in ("en", code)}
    given = json.dumps({"code": code, "words": words, "file": file, "cases": cases})
    replies = node("--input-type=module", "-e", BOTH, given=given)
    with speaking(words):
        for (key, values), said in zip(cases, replies, strict=True):
            assert said == [say(key, **values)] * 2


def test_plurals_are_those_of_the_browser():
    codes = [*" ".join(RULES).split(), "en", "es", "de", "it", "tr", "pt-br", "pt-pt"]
    counts = [*range(230), 1001, 1011, 1022]
    expected = dict(zip(codes, node("-e", PLURALS, json.dumps([codes, counts])), strict=True))
    assert [c for c in codes if [plural_form(c, n) for n in counts] != expected[c]] == []


def test_no_translation_has_a_broken_placeholder_or_a_key_that_english_lacks():
    assert languages().faults == []
    translators = {c: each["language"]["translator"] for c, each in languages().catalogues.items()}
    assert translators == {"en": "", "es": "model", "pt": "model", "zh": "model"}


@pytest.mark.parametrize("code", languages().catalogues)
def test_the_explanations_markdown_and_formulas_are_whole(code):
    for idea in languages().catalogues[code]["explainer"]["ideas"].values():
        assert not re.search(r"[*$]|flaw", to_html(idea["text"]))


@pytest.fixture
def added(tmp_path, monkeypatch):
    def add(**files):
        for name, words in files.items():
            text = words if isinstance(words, str) else json.dumps(words)
            (tmp_path / f"{name}.json").write_text(text, "utf-8-sig")
        monkeypatch.setenv("VFNN_LANGUAGES", str(tmp_path))
        return languages()

    return add


def test_one_file_adds_a_language_or_corrects_one_and_the_rest_falls_back(added):
    rows = {f"row_{form}": f"{{{{count}}}} {form}" for form in ("one", "few", "many", "other")}
    known = added(
        pl={"counts": rows},
        ja={},
        es={"toolbar": {"play": "Jugar"}},
        pt_PT={"toolbar": {"play": "Começar"}},
    )
    assert known.faults == []

    def said(wishes, key, **values):
        with speaking(known.closest(wishes.split())):
            return say(key, **values)

    forms = [said("pl", "counts.row", count=count) for count in (1, 22, 12)]
    assert forms == ["1 one", "22 few", "12 many"]
    assert [said("ja", "counts.row", count=count) for count in (1, 2)] == ["1 row", "2 rows"]
    assert [said("xx es-MX", f"toolbar.{key}") for key in ("play", "pause")] == ["Jugar", "Pausar"]
    assert [said("pt-PT", f"toolbar.{key}") for key in ("play", "pause")] == ["Começar", "Pausar"]
    assert [said(wish, "toolbar.play") for wish in ("pt-BR", "xx")] == ["Iniciar", "Play"]


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ({"own": {"back": "{{nombre}}"}}, "own.back has {{nombre}}"),
        ({"own": {"back": "{name}"}}, "own.back lacks {{name}}"),
        ({"own": {"back": "{{name}} {{ name }}"}}, "own.back has a broken placeholder"),
        ({"own": {"back": "{{name, number}}"}}, "own.back has {{name, number}}"),
        ({"own": {"back": 3}}, "own.back must be a text"),
        ({"own": "Mine"}, "own must be a section"),
        ({"own": {"menu": " "}}, "own.menu is empty"),
        ({"own": {"bak": "{{name}}"}}, "own.bak is not in en.json"),
        ({"counts": {"row_one": "one"}}, "counts.row needs plural forms"),
        ({"counts": {"row_other": "rows"}}, "counts.row lacks {{count}}"),
        ('{"own": ', "it was left out"),
        ("[]", "it was left out"),
    ],
)
def test_a_faulty_sentence_is_named_and_stays_english(added, words, fault):
    known = added(fr=words)
    (told,) = known.faults
    assert told.startswith(f"fr.json: {fault}")
    with speaking(known.closest(["fr"])):
        said = [say("own.back", name="a"), say("own.menu"), say("counts.row", count=2)]
    assert said == ["Back to “a”", "Your own data", "2 rows"]


def test_every_key_in_the_code_is_in_the_catalogue_and_every_entry_is_used():
    code = "\n".join(SOURCES.values())
    assert set(re.findall(r"""\bsay\(\s*["']([\w.-]+)["']""", code)) - TEXTS.keys() == set()
    made = set(re.findall(r"""["'`](\w+\.[\w.]*\$?\{[^"'`]*)["'`]""", code))
    patterns = "|".join(re.sub(r"\$?\{.*?\}", "[^.]+", each) for each in made)
    keys = {re.sub(f"_({'|'.join(TASKS)})$", "", key) for key in TEXTS}
    assert keys <= TEXTS.keys()
    keys -= {"language.code", "language.name", "language.translator"}  # they describe the file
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

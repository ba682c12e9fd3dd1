"""Reads one lesson's file."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from vfnn_core.documents import explain

from ..api.settings import SETTINGS, TASKS
from .conditions import CLAIM_MEASURES, GRAPH_MEASURES, RUN_MEASURES, SWEEP_MEASURES, names_in
from .folder import Folder
from .format import Lesson, Step
from .limits import Budget, LimitError, check_texts, check_toml
from .prose import flaws_in
from .steps import for_browser, opened

_ASKED = {
    "predict": ("question", "options", "answer"),
    "challenge": ("task", "goal"),
    "write": ("question",),
}
_SET_UP = ("link", "field", "graph", "controls")
_POLYNOMIALS = SETTINGS["degree"].needs["model"]
_PLAINER = {
    ", :": ":",
    "Extra inputs are not permitted": "no such key belongs here. Check its spelling and its place",
    "Input should be a valid tuple": "must be a list, in [square brackets]",
    "Unescaped '\\' in a string": "a backslash needs ''' quotes around its text",
}


def read_lesson(path: Path, folder: Folder | None = None) -> Lesson:
    """Raises ValueError, which says where the fault is."""
    folder = folder or Folder(path.parent)
    folder.budget = Budget()
    try:
        return _read(path, folder)
    except LimitError as error:
        raise ValueError(str(error)) from None


def _read(path: Path, folder: Folder) -> Lesson:
    try:
        check_toml(text := folder.read(path).decode("utf-8-sig"))
        check_texts(_texts(source := tomllib.loads(text)))
        lesson = Lesson.model_validate(source, context=folder)
    except UnicodeError:
        raise ValueError("it is not UTF-8 text. Save it with that encoding") from None
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except (tomllib.TOMLDecodeError, ValidationError) as error:
        raise ValueError(_in_plain_words(error)) from None
    taken = [step.id for step in lesson.steps if step.id]
    for number, (step, written) in enumerate(zip(lesson.steps, source["steps"], strict=True), 1):
        folder.budget.spend()
        try:
            _check(lesson, step)
        except ValueError as error:
            raise ValueError(f"page {number}: {error}") from None
        if taken.count(step.id) > 1:
            raise ValueError(f"page {number}: another page has the id “{step.id}” too")
        if _has_no_epochs(lesson, step):
            step = lesson.steps[number - 1] = step.model_copy(update={"still": True})
        if not step.id:
            fingerprint = _fingerprint(lesson, step, written)
            taken.append(next(new for n in count(1) if (new := f"{fingerprint}-{n}") not in taken))
            lesson.steps[number - 1] = step.model_copy(update={"id": taken[-1]})
    return lesson


def _has_no_epochs(lesson: Lesson, step: Step) -> bool:
    models = {run["settings"]["model"] for run in opened(lesson, step)["runs"]}
    return models == {"exact"} and "model" not in step.controls


def _in_plain_words(error: ValueError) -> str:
    text = explain(error) if isinstance(error, ValidationError) else str(error)
    text = re.sub(r"steps\.(\d+)\.?", lambda at: f"page {int(at[1]) + 1}, ", text)
    text = re.sub(r"\.(\d+)\b(?=[\w.]*:)", lambda at: f" no. {int(at[1]) + 1}", text)
    for theirs, ours in _PLAINER.items():
        text = text.replace(theirs, ours)
    return text


def _check(lesson: Lesson, step: Step) -> None:
    runs = for_browser(lesson, step)["opened"]["runs"]
    goal = step.challenge.goal if step.challenge else []
    asked = [(goal, RUN_MEASURES, "")]
    for earlier in step.challenge.earlier if step.challenge else ():
        opened(lesson, step, earlier.link)
        asked.append((earlier.goal, RUN_MEASURES, earlier.link))
    for claim in step.claims:
        known = RUN_MEASURES if claim.always else RUN_MEASURES | CLAIM_MEASURES
        known = known | SWEEP_MEASURES if step.sweep and not claim.always else known
        asked.append((claim.holds, known, claim.link))
    for conditions, known, link in asked:
        prefixes = ("", "b.") if len(runs) > 1 or "b." in link else ("",)
        of_runs = {prefix + name for prefix in prefixes for name in known}
        if unknown := names_in(conditions) - (GRAPH_MEASURES if step.graph else of_runs):
            raise ValueError(f"“{min(unknown)}” is not a measure that this page has")
    for name, values in SETTINGS[step.sweep].needs.items() if step.sweep else ():
        if (value := runs[-1]["settings"][name]) not in values:
            raise ValueError(f"a sweep of {step.sweep} shows nothing with {name}={value}")
    settings = runs[-1]["settings"]
    if step.variance and "variance" not in TASKS[settings["task"]]["studies"]:
        raise ValueError(f"task={settings['task']} has no bias and variance")
    if step.paths and not (settings["task"] == "regress" and settings["model"] in _POLYNOMIALS):
        raise ValueError("paths needs task=regress and a polynomial")


def _fingerprint(lesson: Lesson, step: Step, written: dict[str, Any]) -> str:
    """Of what the step asks. Homework is filed under it, so no release may change it."""
    asked = {k: [written[k][key] for key in keys] for k, keys in _ASKED.items() if k in written}
    parts: list[object] = [lesson.link, asked, {k: written[k] for k in _SET_UP if k in written}]
    if table := step.table or lesson.table:
        rows = table.by_row
        labels = rows.labels if rows.targets is None else _hundredths(rows.targets)
        parts.append([labels, _hundredths(rows.points)])
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def _hundredths(values: Iterable[float]) -> list[int]:
    return [round(100 * float(value)) for value in values]


def flaws(lesson: Lesson) -> Iterator[str]:
    """The formulas and images that have a note in their place."""
    for number, step in enumerate(lesson.steps, 1):
        for flaw in flaws_in(markup(step)):
            yield f"page {number}: {flaw}"


def markup(step: Step) -> str:
    """All of its text and its exercises, as HTML."""
    return "".join(_texts(step.model_dump(include={"text", *_ASKED})))


def _texts(part: Any) -> list[str]:
    if isinstance(part, dict | list | tuple):
        inner = part.values() if isinstance(part, dict) else part
        return [text for each in inner for text in _texts(each)]
    return [str(part)]

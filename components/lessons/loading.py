"""Reads the lesson files, and turns each step's settings into runs for the browser."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
from pydantic import ValidationError

from vfnn_core.documents import explain
from vfnn_core.model.graph import GRAPH_ACTIVATIONS, RATE, descend
from vfnn_core.training.loop import state_size

from ..api.links import read_link
from ..api.problem import Problem
from ..api.settings import Settings
from ..api.wire import encode
from .format import CLAIM_MEASURES, GRAPH_MEASURES, RUN_MEASURES, HandMade, Lesson, Step, names_in

LIBRARY = Path(__file__).with_name("library")
_CURVE_SCORES = np.linspace(-3, 3, 121)


def load_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by address, and a sentence for each file that had to be left out.

    The built-in ones come first, then those in the folder $VFNN_LESSONS.
    """
    lessons, faults = {}, []
    folders = [LIBRARY, *map(Path, filter(None, [os.environ.get("VFNN_LESSONS")]))]
    for folder in folders:
        if not folder.is_dir():
            faults.append(f"VFNN_LESSONS names {folder}, which is not a folder.")
        for path in sorted(folder.glob("*.toml")):
            try:
                lessons[_address(path)] = read_lesson(path)
            except (OSError, ValueError) as error:
                faults.append(f"The lesson {path.name} was left out: {_describe(error)}")
    return lessons, faults


def _address(path: Path) -> str:
    """A number in front of the name only sets the order."""
    return re.sub(r"[^a-z0-9]+", "-", re.sub(r"^\d+-", "", path.stem.lower()))


def _describe(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    return re.sub(r"steps\.(\d+)\.?", lambda found: f"step {int(found[1]) + 1}, ", explain(error))


def read_lesson(path: Path) -> Lesson:
    lesson = Lesson.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    for number, step in enumerate(lesson.steps, 1):
        try:
            _check_measures(step, for_browser(lesson, step)["opened"]["runs"])
        except ValueError as error:
            raise ValueError(f"step {number}: {error}") from None
    return lesson


def _check_measures(step: Step, runs: list[Any]) -> None:
    goal = step.challenge.goal if step.challenge else []
    asked = [(goal, RUN_MEASURES, "")]
    for claim in step.claims:
        known = RUN_MEASURES if claim.always else RUN_MEASURES | CLAIM_MEASURES
        asked.append((claim.holds, known, claim.link))
    for conditions, known, link in asked:
        prefixes = ("", "b.") if len(runs) > 1 or "b." in link else ("",)
        of_runs = {prefix + name for prefix in prefixes for name in known}
        if unknown := names_in(conditions) - (GRAPH_MEASURES if step.graph else of_runs):
            raise ValueError(f"“{min(unknown)}” is not a measure that this step has")


def opened(lesson: Lesson, step: Step, link: str = "", field: HandMade | None = None) -> Any:
    """What ``read_link`` gives for a step, with ``link`` laid over its settings."""
    layers = (lesson.link, step.link, link)
    result = read_link({key: text for each in layers for key, text in parse_qsl(each.lstrip("?"))})
    if result["problems"]:
        raise ValueError(result["problems"][0])
    if field := field or step.field:
        for run in result["runs"]:
            run["segments"][0]["state"] = _state(field, run["settings"])
    return result


def _state(field: HandMade, settings: dict[str, Any]) -> str:
    if not len(field.centers) == len(field.vectors) == settings["gaussians"]:
        raise ValueError(f"the field must have {settings['gaussians']} centers and vectors")
    problem = Problem(Settings(**settings))
    if settings["model"] != "vfnn" or settings["extra"] or problem.n_classes != 2:
        raise ValueError("a field needs model=vfnn, two classes and no extra dimension")
    state = np.zeros(state_size(problem.model, settings["optimizer"]))
    made = problem.model.unpack(state)
    if {len(vector) for vector in field.vectors} != {width := made.vectors.shape[-1]}:
        raise ValueError(f"with elements={settings['elements']}, a vector has {width} numbers")
    made.centers[:], made.vectors[:] = field.centers, field.vectors
    made.weights[:], made.bias[:] = field.w, field.b
    return encode(state)


def _curve(activation: str) -> list[list[float]]:
    """Points (z, f(z))."""
    answers = GRAPH_ACTIVATIONS[activation].forward(_CURVE_SCORES)
    return np.column_stack([_CURVE_SCORES, answers]).round(3).tolist()


def for_browser(lesson: Lesson, step: Step) -> dict[str, Any]:
    described = step.model_dump(exclude={"claims", "link", "field"})
    described["curves"] = {name: _curve(name) for name in step.curves}
    if graph := step.graph:
        described["graph"] |= {"history": descend(graph.activation, graph.updates), "rate": RATE}
    if challenge := step.challenge:
        shown = challenge.solution or challenge.field
        solved = shown and opened(lesson, step, challenge.solution, challenge.field)
        described["challenge"]["solved"] = solved
    return described | {"opened": opened(lesson, step)}

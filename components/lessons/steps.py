"""Turns a step's settings into runs, and the step into what the browser needs."""

from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from vfnn_core.model.graph import GRAPH_ACTIVATIONS, RATE, descend
from vfnn_core.training.loop import state_size

from ..api.links import read_link
from ..api.problem import Problem
from ..api.settings import Settings
from ..api.wire import encode
from .format import HandMade, Lesson, Step

_CURVE_SCORES = np.linspace(-3, 3, 121)


def opened(lesson: Lesson, step: Step, link: str = "", field: HandMade | None = None) -> Any:
    """What ``read_link`` gives for a step, with ``link`` laid over its settings."""
    table = step.table or lesson.table
    layers = (lesson.link, "dataset=own" if table else "", step.link, link)
    query = {key: text for each in layers for key, text in parse_qsl(each.lstrip("?"))}
    if query.get("dataset") == "own" and not table:
        raise ValueError("dataset=own needs a table")
    result = read_link(query, table, strict=True)
    if field := field or step.field:
        for run in result["runs"]:
            run["segments"][0]["state"] = _state(field, run["settings"])
    return result


def _state(field: HandMade, settings: dict[str, Any]) -> str:
    if not len(field.centers) == len(field.vectors) == settings["gaussians"]:
        raise ValueError(f"the field must have {settings['gaussians']} centers and vectors")
    problem = Problem(Settings(**settings))
    if settings["model"] != "vfnn" or settings["extra"] or problem.model.n_outputs != 1:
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
    described = step.model_dump(exclude={"claims", "link", "field", "table"})
    described |= {"figure": step.figure, "opened": opened(lesson, step)}
    described["curves"] = {name: _curve(name) for name in step.curves}
    if graph := step.graph:
        described["graph"] |= {"history": descend(graph.activation, graph.updates), "rate": RATE}
    if step.figure not in ("run", "graph"):  # the run is not seen, so it need not train
        described["still"], described["opened"]["epoch"] = True, 0
    if challenge := step.challenge:
        shown = challenge.solution or challenge.field
        solved = shown and opened(lesson, step, challenge.solution, challenge.field)
        described["challenge"]["solved"] = solved
    return described

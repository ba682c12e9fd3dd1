"""Trains a lesson's runs, and takes the measures that its conditions name."""

import math
from functools import cache

import numpy as np

from components.api.final_test import final_test
from components.api.messages import FinalRequest, TrainRequest
from components.api.problem import Problem
from components.api.settings import Settings
from components.api.training import train_chunk
from components.lessons.format import OVER_DRAWS
from components.lessons.loading import opened
from vfnn_core.model.graph import descend
from vfnn_core.model.heads import probabilities
from vfnn_core.training.loop import Trainer

DRAWS = 12
ENDS_ONLY, OFTEN = 20_000, 8


def measures(lesson, step, link="", field=None, every=ENDS_ONLY, names=()):
    """At each keyframe, up to the epoch that the link opens at or trains to.

    Those that only claims have are taken if ``names`` asks, and at the last keyframe.
    """
    if step.graph:
        return descend(step.graph.activation, step.graph.updates)
    link = opened(lesson, step, link, field)
    if any("best." in name for name in names):
        every = min(every, OFTEN)
    sides = []
    for prefix, run in zip(("", "b."), link["runs"], strict=False):
        until = run["settings"]["stop"] if link["epoch"] is None else link["epoch"]
        settings = Settings(**run["settings"] | {"speed": 1}).model_dump_json()
        reply = _train(settings, run["segments"][0]["state"], until, every)
        frames = [run["settings"] | reply["data"] | frame for frame in reply["frames"]]
        frames[-1] |= _for_claims(settings, frames, names)
        sides.append([{prefix + name: value for name, value in f.items()} for f in frames])
    return [a | b for a, b in zip(sides[0], sides[-1], strict=True)]


@cache
def _train(settings, state, until, every):
    request = TrainRequest(
        settings=Settings.model_validate_json(settings),
        checkpoint=state and {"epoch": 0, "state": state},
        until=until,
        every=every,
        with_data=True,
    )
    return train_chunk(request, math.inf)


def _for_claims(settings, frames, names):
    last, best = frames[-1], min(frames, key=lambda frame: frame["test_loss"])
    if any("final_" in name for name in names):
        last, best = (frame | _final(settings, frame) for frame in (last, best))
    if any(name.removeprefix("b.") in OVER_DRAWS for name in names):
        last = last | _over_draws(settings, last["epoch"])
    return last | {f"best.{name}": value for name, value in best.items()}


def _final(settings, frame):
    checkpoint = {name: frame[name] for name in ("epoch", "state")}
    request = FinalRequest(settings=Settings.model_validate_json(settings), checkpoint=checkpoint)
    return {f"final_{name}": value for name, value in final_test(request).items()}


@cache
def _over_draws(settings, epochs):
    chances = []
    for draw in range(1, DRAWS + 1):
        problem = Problem(Settings.model_validate_json(settings), draw)
        model, (X, y) = problem.model, problem.test
        trainer = Trainer(model, problem.recipe, *problem.train, problem.initial_checkpoint())
        for _ in range(epochs):
            trainer.run_epoch()
        scores = model.network(len(X), X.dtype).scores(trainer.parameters, X.T.copy())
        chances.append(probabilities(scores))
    chances, truth = np.array(chances), np.eye(problem.n_classes)[y].T
    return {
        "error": np.mean((chances - truth) ** 2),
        "bias": np.mean((chances.mean(axis=0) - truth) ** 2),
        "variance": chances.var(axis=0).mean(),
    }

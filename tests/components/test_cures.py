"""The overfitted run that a student opens is cured in each of the ways that its note names."""

import math
import re
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from components.api.final_test import final_test
from components.api.messages import FinalRequest, Start, TrainRequest
from components.api.problem import Problem
from components.api.saved_runs import Run
from components.api.settings import SETTINGS, USUAL_RATES, Settings
from components.api.training import train_chunk
from components.lessons.loading import load_lessons
from components.lessons.measures import ENDS_ONLY, OFTEN, trained
from components.lessons.steps import opened
from components.page.presets import PRESETS
from tests.components.test_presets import preset_runs
from tests.helpers import like_the_page, page_run, unpack
from vfnn_core import make_dataset
from vfnn_core.words import say

CASE = {"samples": 60, "noise": 0.2, "flip": 0.1, "gaussians": 32, "gamma": 2}
SEEDS = range(10)
NOTE = say("presets.overfitting.note")


def overfitted(seed):
    (run,) = preset_runs("overfitting", seed=seed)
    return run, trained(run, run.settings.stop, OFTEN)


def expect_a_cure(gains):
    """Of accuracy, for each seed. The first is the seed shown."""
    assert np.mean(gains) >= 0.05
    assert gains[0] >= 0.1


@cache
def under_l1(optimizer):
    """The mean objective, and the mean number left of 16 gaussians."""
    settings = {"l1": 0.02, "optimizer": optimizer, "lr": USUAL_RATES[optimizer], "samples": 100}
    ends = [page_run(600, seed=seed, **settings) for seed in range(5)]
    return np.mean([(e["train_loss"] + 0.02 * e["field_length"], e["active"]) for e in ends], 0)


def final_accuracy(frame, **settings):
    checkpoint = {"epoch": frame["epoch"], "state": frame["state"]}
    return final_test(FinalRequest(settings=Settings(**settings), checkpoint=checkpoint))[
        "accuracy"
    ]


def test_the_presets_and_both_lessons_open_one_run():
    lessons = load_lessons().lessons
    links = [PRESETS[name]["opened"] for name in PRESETS if re.match("overfitting|cure-", name)]
    links += [opened(lessons[n], lessons[n].steps[0]) for n in ("overfitting", "regularizers")]
    settings = [Run.model_validate(link["runs"][0]).settings.replace(speed=1) for link in links]
    assert settings == 7 * settings[:1]


@pytest.mark.parametrize("name", ["l2", "l1", "dropout", "jitter"])
@pytest.mark.parametrize("when", ["from the start", "once it has overfitted"])
def test_each_regularizer_cures_it_at_the_notes_value(name, when):
    value = float(re.search(rf" {SETTINGS[name].symbol} = ([\d.]*\d)", NOTE)[1])
    assert value in SETTINGS[name].stops
    gains = []
    for seed in SEEDS:
        run, (*_, end) = overfitted(seed)
        if when == "from the start":
            cured = trained(*preset_runs("overfitting", seed=seed, **{name: value}), end["epoch"])[
                -1
            ]
        else:  # the slider trains a finished run for 1000 more epochs
            start, settings = (
                Start(epoch=end["epoch"], state=end["state"]),
                run.settings.replace(**{name: value}),
            )
            request = TrainRequest(
                settings=settings, checkpoint=start, until=end["epoch"] + 1000, every=ENDS_ONLY
            )
            cured = train_chunk(request, math.inf)["frames"][-1]
        gains.append(cured["test_accuracy"] - end["test_accuracy"])
    expect_a_cure(gains)


def test_stopping_early_cures_it_on_the_held_out_points_and_on_the_final_test():
    assert say("stopping.stop", epoch=0).split(" at ")[0] in NOTE
    held_out, final = [], []
    for run, frames in map(overfitted, SEEDS):
        best, end = min(frames, key=lambda frame: frame["test_loss"]), frames[-1]
        held_out.append(best["test_accuracy"] - end["test_accuracy"])
        early, late = (final_accuracy(frame, **dict(run.settings)) for frame in (best, end))
        final.append(early - late)
    expect_a_cure(held_out)
    expect_a_cure(final)


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_l1_reaches_the_objective_of_gradient_descent_with_as_few_gaussians(optimizer):
    (objective, left), (plain, _) = map(under_l1, (optimizer, "gd"))
    assert objective < 1.2 * plain
    assert left <= 8


def test_the_page_and_the_estimator_give_the_same_regularized_run_and_final_score():
    strengths = {"l1": 0.03, "dropout": 0.2, "jitter": 0.1}
    frame = page_run(80, flip=0.1, extra=1, **strengths)
    X, y = make_dataset("moons", flip=0.1)
    model = like_the_page(max_epochs=80, extra_dims=1, **strengths).fit(X.astype("f4"), y)
    assert model.vectors_.tobytes() in unpack(frame["state"]).tobytes()
    lengths = np.linalg.norm(model.vectors_, axis=1)
    assert frame["field_length"] == pytest.approx(lengths.sum())
    assert frame["active"] == np.count_nonzero(lengths) < 16
    assert final_accuracy(frame, extra=1) == model.score(*make_dataset("moons", split="final"))


def test_fresh_draws_share_the_held_out_points_and_own_data_is_resampled(client):
    first, *fresh = (Problem(Settings(**CASE), draw) for draw in range(3))
    assert len(np.unique(np.vstack([each.train[0] for each in (first, *fresh)]), axis=0)) == 180
    assert_array_equal(first.test[0], fresh[0].test[0])
    assert len(fresh[0].for_browser()["flipped"]) == 6

    settings = Settings(dataset="own", own=client.post("/api/table?bundled=wine").json["data"])
    whole, sample = (np.column_stack(Problem(settings, draw).train) for draw in (0, 1))
    assert len(sample) == len(whole) > len(np.unique(sample, axis=0))
    assert {*map(tuple, sample)} < {*map(tuple, whole)}

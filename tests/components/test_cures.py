"""On few points, some of them mislabelled, each way to regularize gains held-out accuracy."""

import math
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from components.api.final_test import final_test
from components.api.messages import FinalRequest, TrainRequest
from components.api.problem import Problem
from components.api.settings import USUAL_RATES, Settings
from components.api.training import train_chunk
from tests.helpers import like_the_page, page_run, unpack
from vfnn_core import make_dataset

CASE = {"samples": 60, "noise": 0.2, "flip": 0.1, "gaussians": 32, "gamma": 2}
SEEDS, EPOCHS = range(10), 1500


@cache
def unregularized(seed):
    request = TrainRequest(settings=Settings(seed=seed, **CASE), until=EPOCHS, every=10)
    return train_chunk(request, math.inf)["frames"]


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


@pytest.mark.parametrize(
    "cure", [{"l2": 0.02}, {"l1": 0.02}, {"dropout": 0.5}, {"jitter": 0.3}], ids=str
)
def test_each_regularizer_gains_three_points(cure):
    cured = [page_run(EPOCHS, seed=seed, **CASE, **cure)["test_accuracy"] for seed in SEEDS]
    assert np.mean(cured) >= np.mean([unregularized(s)[-1]["test_accuracy"] for s in SEEDS]) + 0.03


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_l1_reaches_the_objective_of_gradient_descent_with_as_few_gaussians(optimizer):
    (objective, left), (plain, _) = map(under_l1, (optimizer, "gd"))
    assert objective < 1.2 * plain
    assert left <= 8


def test_stopping_at_the_lowest_held_out_loss_gains_as_much_on_the_final_test():
    gains = []
    for seed in SEEDS:
        frames = unregularized(seed)
        best = min(frames, key=lambda frame: frame["test_loss"])
        early, late = (final_accuracy(frame, seed=seed, **CASE) for frame in (best, frames[-1]))
        gains.append(early - late)
    assert np.mean(gains) >= 0.03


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

"""Each preset does what its note says."""

from urllib.parse import parse_qsl

import numpy as np
import pytest

from components.links import read_link
from components.presets import PRESETS
from components.problem import Problem
from components.settings import Settings
from tests.helpers import page_run, unpack
from vfnn_core.model import Network


def settings_of(name):
    link = read_link(dict(parse_qsl(PRESETS[name]["link"])))
    assert link["problems"] == []
    return [run["settings"] for run in link["runs"]]


def results(name, **changes):
    runs = [settings | changes for settings in settings_of(name)]
    return [page_run(settings["stop"], **settings) for settings in runs]


def test_every_preset_has_a_test():
    assert all(f"test_{name.replace('-', '_')}" in globals() for name in PRESETS)


@pytest.mark.parametrize("seed", range(10))
def test_unfold(seed):
    free, penalised = results("unfold", seed=seed)
    assert 0.15 <= free["folded"] <= 0.27
    assert penalised["folded"] == 0
    assert min(free["test_accuracy"], penalised["test_accuracy"]) >= 0.98


def test_small_steps():
    one, four = results("small-steps")
    assert one["folded"] >= 0.15
    assert four["folded"] == 0
    assert four["test_accuracy"] >= 0.99


def test_too_much():
    free, penalised = results("too-much")
    assert free["test_accuracy"] >= 0.98
    assert penalised["test_accuracy"] == pytest.approx(0.5, abs=0.06)
    assert penalised["field_size"] < free["field_size"] / 1000


def test_overfitting():
    pairs = [results("overfitting", seed=seed) for seed in range(20)]
    assert sum(penalised["test_loss"] < free["test_loss"] for free, penalised in pairs) >= 18
    (free, penalised), (early, _) = pairs[0], results("overfitting", stop=100)
    assert free["train_loss"] < early["train_loss"]
    assert free["test_loss"] > 1.5 * max(early["test_loss"], penalised["test_loss"])


def test_folding():
    [run] = results("folding")
    assert run["test_accuracy"] >= 0.99
    assert run["folded"] == pytest.approx(1 / 3, abs=0.06)


def share_of_outer_ring_cut(name, run):
    problem = Problem(Settings(**settings_of(name)[0]))
    X, y = problem.train
    angles = np.linspace(0, 2 * np.pi, 3600)
    ring = np.zeros((problem.model.n_dims, len(angles)))
    ring[:2] = np.linalg.norm(X[y == 0], axis=1).mean() * np.array([np.cos(angles), np.sin(angles)])
    parameters = problem.model.unpack(unpack(run["state"]).astype(float))
    return np.mean(Network(problem.model, len(angles), float).scores(parameters, ring) > 0)


def test_squeezing():
    [run] = results("squeezing")
    assert run["test_accuracy"] >= 0.98
    assert run["folded"] == 0
    assert 0 < share_of_outer_ring_cut("squeezing", run) < 10 / 360


def test_dissertation_penalty():
    free, penalised = results("dissertation-penalty")
    assert free["folded"] >= 0.2
    assert penalised["folded"] < free["folded"] / 8


def test_dissertation_rate():
    slow, fast = results("dissertation-rate")
    assert min(slow["test_accuracy"], fast["test_accuracy"]) >= 0.98
    assert fast["train_loss"] < slow["train_loss"] / 10


def test_lifting():
    [run] = results("lifting")
    assert run["test_accuracy"] >= 0.99
    assert run["folded"] == 0
    assert share_of_outer_ring_cut("lifting", run) == 0


def test_three_arms():
    [run] = results("three-arms")
    assert run["test_accuracy"] >= 0.95
    assert run["folded"] > 0.2

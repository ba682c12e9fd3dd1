"""Each preset does what its note says, on most seeds and on the one that it opens with."""

import json
from urllib.parse import parse_qsl

import numpy as np
import pytest

from components.api.links import read_link
from components.api.problem import Problem
from components.api.saved_runs import Run
from components.api.settings import SETTINGS, Settings
from components.lessons.measures import trained
from components.page.presets import PRESETS
from scripts import gallery
from tests.helpers import unpack
from vfnn_core.model.network import Network

SEEDS, RATE = range(10), 0.8


def preset_runs(name, **changes):
    link = read_link(
        dict(parse_qsl(PRESETS[name]["link"])) | {k: str(v) for k, v in changes.items()}
    )
    assert link["problems"] == []
    return list(map(Run.model_validate, link["runs"]))


def ends(name, **changes):
    """Each run's settings and last figures."""
    return [trained(run, run.settings.stop)[-1] for run in preset_runs(name, **changes)]


def share_of_outer_ring_cut(frame):
    problem = Problem(Settings(**{name: frame[name] for name in SETTINGS}))
    X, y = problem.train
    angles = np.linspace(0, 2 * np.pi, 3600)
    ring = np.zeros((problem.model.n_dims, len(angles)))
    ring[:2] = np.linalg.norm(X[y == 0], axis=1).mean() * np.array([np.cos(angles), np.sin(angles)])
    parameters = problem.model.unpack(unpack(frame["state"]).astype(float))
    return np.mean(Network(problem.model).outputs(parameters, ring) > 0)


def dead_units(frame):
    problem = Problem(Settings(**{name: frame[name] for name in SETTINGS}))
    parameters = problem.model.unpack(unpack(frame["state"]))
    _, *hidden, _ = problem.model.network().activations(parameters, problem.train[0].T)
    return np.sum(~np.vstack(hidden).any(axis=1))


def least_loss(frame):
    X, y = Problem(Settings(**{name: frame[name] for name in SETTINGS})).train
    return np.polyfit(X[:, 0], y, 1, full=True)[1][0] / len(y)


def in_one_step(frame):
    problem = Problem(Settings(**{name: frame[name] for name in SETTINGS} | {"steps": 1}))
    meter = problem.data.meter(problem.model, problem.test[0])
    return meter(problem.model.unpack(unpack(frame["state"])))["vote"]


def overfitted(frame):
    return ends("mlp-overfitting", seed=frame["seed"])[0]


def cures(free, held):
    return [held["train_loss"] > free["train_loss"], held["test_loss"] < free["test_loss"]]


def gain(worse, better, loss):
    return worse[loss] / better[loss]


CLAIMS = {
    "valley": lambda a: [a["train_loss"] < 1.25 * least_loss(a)],
    "momentum": lambda a, b: [
        b["train_loss"] < 1.02 * least_loss(b),
        a["train_loss"] > 2 * least_loss(a),
    ],
    "noisy-batches": lambda a, b: [b["train_loss"] < 1.01 * least_loss(b) < a["train_loss"]],
    "vanishing": lambda a, b: [a["train_loss"] > 0.68, b["train_loss"] < 0.4],
    "noise-to-data": lambda a: [a["vote"] < 0.62],
    "pairings": lambda a, b: [
        max(a["vote"], b["vote"]) < 0.62,
        in_one_step(a) > 0.9,
        in_one_step(b) < 0.65,
    ],
    "diffusion": lambda a, b: [a["state"] == b["state"], b["vote"] < a["vote"] + 0.04],
    "copying": lambda a, b: [a["copies"] > 0.5, b["copies"] < b["chance_copies"] + 0.1],
    "perceptron": lambda a: [a["train_accuracy"] == 1],
    "logistic": lambda a: [0.8 < a["test_accuracy"] < 0.92],
    "polynomial": lambda a: [a["test_accuracy"] >= 0.98],
    "mlp": lambda a: [a["test_accuracy"] >= 0.97],
    "features": lambda a: [
        a["test_accuracy"] >= 0.97,
        ends("features", seed=a["seed"], features="x,y")[0]["test_accuracy"] < 0.9,
    ],
    "dead-units": lambda slow, fast: [dead_units(fast) > max(dead_units(slow), 16 / 4)],
    "mlp-dropout": lambda a: [*cures(overfitted(a), a), gain(overfitted(a), a, "test_loss") > 2],
    "mlp-l1": lambda a: [
        *cures(overfitted(a), a),
        0 < a["active"] < 88 / 3,
        overfitted(a)["active"] == 88,
    ],
    "unfold": lambda free, penalised: [
        0.15 <= free["folded"] <= 0.27,
        penalised["folded"] == 0,
        min(free["test_accuracy"], penalised["test_accuracy"]) >= 0.98,
    ],
    "small-steps": lambda one, four: [
        one["folded"] >= 0.15,
        four["folded"] == 0,
        four["test_accuracy"] >= 0.99,
    ],
    "too-much": lambda free, penalised: [
        free["test_accuracy"] >= 0.98,
        abs(penalised["test_accuracy"] - 0.5) <= 0.06,
        penalised["field_size"] < free["field_size"] / 1000,
    ],
    **dict.fromkeys(
        ["overfitting", "mlp-overfitting"],
        lambda a: [a["train_accuracy"] > 0.9, a["test_accuracy"] < 0.85],
    ),
    **dict.fromkeys(["cure-l2", "cure-dropout", "cure-jitter"], cures),
    "cure-l1": lambda free, held: [
        *cures(free, held),
        0 < held["active"] < 64,
        free["active"] == 96,
    ],
    "fit-wave": lambda a: [a["test_error"] < 1.1 * 0.25],
    "fit-surface": lambda a: [a["test_error"] < 0.13],
    "fit-too-free": lambda a: [
        a["train_error"] < 0.25,
        a["test_error"] > 2,
        *(
            ends("fit-too-free", seed=a["seed"], **cure)[0]["test_error"] < 0.4
            for cure in ({"degree": 3}, {"l2": 0.02}, {"samples": 200})
        ),
    ],
    "ridge-and-lasso": lambda ridge, lasso: [
        max(ridge["test_error"], lasso["test_error"]) < 0.45,
        ridge["active"] == 12,
        0 < lasso["active"] <= 6,
    ],
    "folding": lambda a: [a["test_accuracy"] >= 0.99, abs(a["folded"] - 1 / 3) <= 0.06],
    "squeezing": lambda a: [
        a["test_accuracy"] >= 0.98,
        a["folded"] == 0,
        0 < share_of_outer_ring_cut(a) < 10 / 360,
    ],
    "lifting": lambda a: [
        a["test_accuracy"] >= 0.99,
        a["folded"] == 0,
        share_of_outer_ring_cut(a) == 0,
    ],
    "three-arms": lambda a: [a["test_accuracy"] >= 0.95, a["folded"] > 0.2],
    "spiral": lambda a: [
        a["test_accuracy"] > 0.97,
        ends("spiral", seed=a["seed"], knots=1)[0]["test_accuracy"] < 0.97,
    ],
    "vortices": lambda a: [a["test_accuracy"] >= 0.99, a["folded"] == 0],
    "rings": lambda vortices, sinks: [
        max(vortices["test_accuracy"], sinks["test_accuracy"]) < 0.93,
        min(map(share_of_outer_ring_cut, (vortices, sinks))) > 10 / 360,
    ],
    "dissertation-penalty": lambda free, penalised: [
        free["folded"] >= 0.2,
        penalised["folded"] < free["folded"] / 8,
    ],
    "dissertation-rate": lambda slow, fast: [
        min(slow["test_accuracy"], fast["test_accuracy"]) >= 0.98,
        gain(slow, fast, "train_loss") > 100,
        1 < gain(slow, fast, "test_loss") < gain(slow, fast, "train_loss") / 5,
    ],
}


@pytest.mark.parametrize("name", PRESETS | CLAIMS)
def test_a_presets_note_holds(name):
    """The second half of the seeds is trained only if something has failed in the first."""
    held = [CLAIMS[name](*ends(name, seed=seed)) for seed in SEEDS[:5]]
    assert all(held[0]), held[0]
    if not np.all(held):
        held += [CLAIMS[name](*ends(name, seed=seed)) for seed in SEEDS[5:]]
    assert np.mean(held, axis=0).min() >= RATE, np.mean(held, axis=0)


def test_the_gallery_has_the_ends_of_todays_presets():
    """If this fails, run ``make gallery``."""
    stored = json.loads(gallery.PATH.read_text("utf-8").removeprefix(gallery.HEADING))
    assert {name: each["link"] for name, each in stored.items()} == {
        name: each["link"] for name, each in PRESETS.items()
    }
    for name, each in stored.items():
        for run, end in zip(preset_runs(name), each["runs"], strict=True):
            shape = Problem(run.settings).for_browser()["shape"]
            assert end["data"]["shape"] == json.loads(json.dumps(shape)), name

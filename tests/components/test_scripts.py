"""Copy as Python: its script is run, and must give the very model that the page shows."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.api.messages import Segment, Start, TrainRequest
from components.api.own_data import OwnData
from components.api.problem import Problem
from components.api.scripts import ScriptRequest, write_script
from components.api.settings import SETTINGS, TASKS, USUAL_RATES, Settings
from components.api.training import train_chunk
from tests.helpers import unpack
from vfnn_core.data.curves import CURVES
from vfnn_core.data.datasets import ALL_DATASETS

pytestmark = pytest.mark.filterwarnings("ignore:With gamma|One Euler step|Crank–Nicolson")


def drawing(points, labels, n_classes=2):
    """Its last five points are held out."""
    own = OwnData(
        name="drawing",
        points=np.float32(points).ravel(),
        labels=[*map(int, labels)],
        training=len(labels) - 5,
        classes=[*"abc"][:n_classes],
    )
    return {"dataset": "own", "own": own}


POINTS = np.random.default_rng(0).normal(size=(45, 2))
DATA = {
    **{name: {"dataset": name, "samples": 40, "classes": 4} for name in ALL_DATASETS},
    "in a corner": drawing(POINTS / 2 + [2, -1.5], POINTS[:, 0] * POINTS[:, 1] > 0),
    "with repeats": drawing(POINTS.round(), np.arange(45) % 3, 3),
    "an erased class": drawing(POINTS + 1, 2 * (POINTS[:, 0] > 0), 3),
    "two points": drawing(POINTS[:7], np.arange(7) % 2),
}
OPTIONS = {
    **{name: [*SETTINGS[name].choices] for name in ("optimizer", "integrator", "elements")},
    **{name: [0, 0.1] for name in ("l2", "l1", "dropout", "jitter", "flip")},
    "schedule": [*SETTINGS["schedule"].choices],
    "decay": [1, 4],
    "momentum": [0.9, 0.5],
    "init": [1, 0, 2],
    "gaussians": [3, 48],
    "steps": [1, 3],
    "h": [None, 0.3],
    "knots": [1, 3],
    "change": [None, 0, 0.01],
    "gamma": [1, 2.5],
    "extra": [0, 1],
    "batch": [None, 7, 500],
    "noise": [None, 0, 0.2],
    "seed": [0, 5, 2**32 - 1],
}


def assert_the_script_gives_the_run(stretches, folder, *, draw=False, edit=False):
    """``stretches`` are the settings, each with the epoch until which they hold."""
    segments, checkpoint = [], None
    for chosen, until in stretches:
        if edit and checkpoint:
            checkpoint = checkpoint.replace(state=np.append(np.float32(0.7), checkpoint.state[1:]))
        state = checkpoint.state if edit and checkpoint else None
        segments.append(
            Segment.first(chosen, state).replace(start=checkpoint.epoch if checkpoint else 0)
        )
        request = TrainRequest(settings=chosen, checkpoint=checkpoint, until=until, every=1000)
        frame = train_chunk(request, math.inf)["frames"][-1]
        checkpoint = Start(epoch=frame["epoch"], state=frame["state"])
    reply = write_script(ScriptRequest(settings=chosen, segments=segments, checkpoint=checkpoint))
    for name in reply["needs"]:
        (folder / name).write_text(reply["files"][name])
    printed = []
    names = {"print": lambda _, value: printed.append(value)}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        exec(reply["script"] if draw else reply["script"].partition("vfnn_app.plot")[0], names)

    shown = unpack(frame["state"])[: Problem(chosen).model.n_parameters]
    if model := names.get("model"):
        parts = [model.centers_, model.vectors_, model.coef_, model.intercept_]
        assert np.array_equal(np.concatenate([*map(np.ravel, parts)]), shown)
    elif chosen.model == "exact":
        assert [*names["w"], names["b"]] == pytest.approx(shown, rel=1e-3, abs=1e-4)
    else:
        assert names["theta"] == pytest.approx(shown, rel=1e-3, abs=1e-4)
    scores = [frame["train_loss"], frame[TASKS[chosen.task]["scores"][1]]]
    assert printed == pytest.approx(scores, rel=1e-4, abs=1e-9)


@pytest.mark.parametrize("data", DATA)
def test_on_every_kind_of_data(data, tmp_path):
    own = DATA[data]["dataset"] == "own"
    assert_the_script_gives_the_run([(Settings(**DATA[data]), 20)], tmp_path, draw=own)


@settings(max_examples=30)
@given(
    data=st.sampled_from([*DATA]),
    options=st.fixed_dictionaries({name: st.sampled_from(each) for name, each in OPTIONS.items()}),
)
def test_with_any_options_and_a_change_on_the_way(data, options, tmp_path_factory):
    first = Settings(**DATA[data], **options, lr=USUAL_RATES[options["optimizer"]])
    second = first.replace(lr=first.lr / 2, l1=0.01, l2=0.001, dropout=0.2, jitter=0.05)
    assert_the_script_gives_the_run([(first, 3), (second, 6)], tmp_path_factory.mktemp("script"))


LAYERED = {
    name: OPTIONS[name]
    for name in ("optimizer", "l2", "l1", "dropout", "jitter", "flip", "batch", "seed")
}
LAYERED |= {name: OPTIONS[name] for name in ("schedule", "decay", "momentum")}
LAYERED["init"] = [1, 0.5, 2]  # from 0, Adam would magnify a gradient that is only rounding
LAYERED |= {"residual": [0, 1]}
LAYERED |= {
    "model": ["perceptron", "logistic", "polynomial", "mlp", "mlp", "mlp"],
    "degree": [1, 4],
}
LAYERED |= {
    "activation": [*SETTINGS["activation"].choices],
    "layers": [0, 1, 3],
    "width": [3, 2, "5,1,2", "2,4,4"],
}
LAYERED |= {"features": ["x,y", "y", "x,y,xx,yy,xy,sinx,siny"]}


@settings(max_examples=60)
@given(
    data=st.sampled_from([*DATA]),
    options=st.fixed_dictionaries({name: st.sampled_from(each) for name, each in LAYERED.items()}),
    edit=st.booleans(),
)
def test_the_earlier_models_in_plain_numpy(data, options, edit, tmp_path_factory):
    first = Settings(**DATA[data], **options, lr=USUAL_RATES[options["optimizer"]] / 5)
    stretches = [(first, 3), (first.replace(lr=first.lr / 2, l1=0.01, l2=0.001), 6)]
    assert_the_script_gives_the_run(stretches, tmp_path_factory.mktemp("script"), edit=edit)


def curve(inputs):
    """Its targets are not quite standardised, as after a point was dragged."""
    axes = [{"name": name, "offset": 3, "scale": 2} for name in "ab"[:inputs]]
    own = OwnData(
        name="drawing",
        points=np.float32(POINTS * [1, inputs - 1]).ravel(),
        targets=np.float32(np.sin(POINTS.sum(axis=1)) + 0.4),
        target={"name": "price", "offset": 1e6, "scale": 250},
        axes=axes,
        training=40,
    )
    return {"dataset": "own", "own": own}


NUMERIC = {name: {"dataset": name, "samples": 40} for name in CURVES}
NUMERIC |= {"a curve": curve(1), "a surface": curve(2)}


@pytest.mark.parametrize("data", NUMERIC)
@pytest.mark.parametrize("model", ["vfnn", "polynomial", "mlp"])
@pytest.mark.parametrize("edit", [False, True])
def test_regression_by_descent(data, model, edit, tmp_path):
    first = Settings.usual("regress", **NUMERIC[data], model=model, batch=16)
    stretches = [(first, 3), (first.replace(l1=0.01, l2=0.001, dropout=0.1, jitter=0.05), 6)]
    assert_the_script_gives_the_run(stretches, tmp_path, edit=edit)


@pytest.mark.parametrize("data", NUMERIC)
@pytest.mark.parametrize(("l2", "l1"), [(0, 0), (0.01, 0), (0, 0.02), (0.01, 0.02)])
def test_the_exact_polynomial(data, l2, l1, tmp_path):
    chosen = Settings.usual("regress", **NUMERIC[data], model="exact", degree=5, l2=l2, l1=l1)
    assert_the_script_gives_the_run([(chosen, 1)], tmp_path)

"""The one table of settings. It drives the controls, the link and the server's validation."""

import math
from typing import Annotated, Any, Self

from pydantic import ValidationInfo, field_validator, model_validator

from vfnn_core.data.curves import CURVES
from vfnn_core.data.datasets import ALL_DATASETS
from vfnn_core.model.elements import FIELDS
from vfnn_core.model.integrators import INTEGRATORS
from vfnn_core.model.layered import ACTIVATIONS, FEATURES
from vfnn_core.tasks.generation import PAIRINGS
from vfnn_core.training.optimizers import MOMENTUM, OPTIMIZERS
from vfnn_core.training.schedules import SCHEDULES
from vfnn_core.words import say

from .own_data import MAX_CLASSES, MAX_POINTS, OwnData
from .setting import Setting, log_stops
from .wire import Strict

MAX_EPOCH = 20_000
MAX_CALLS = 20_000
"""Of a layer or of the field, in the batches of one epoch. An epoch cannot be interrupted."""
MAX_LAYERS = 8
USUAL_RATES = {"gd": 0.5, "momentum": 0.1, "adam": 0.03, "adamw": 0.03}

_FIELD, _MLP = {"model": ("vfnn",)}, {"model": ("mlp",)}
_HIDDEN = _MLP | {"layers": tuple(range(1, MAX_LAYERS + 1))}
_DESCENDING = {"model": ("vfnn", "logistic", "polynomial", "mlp")}
_PENALISED = {"model": (*_DESCENDING["model"], "exact")}
_ITERATING = {"model": (*_DESCENDING["model"], "perceptron")}
_GENERATED = {"dataset": (*ALL_DATASETS, *CURVES)}
_PREDICTING, _GENERATING = {"task": ("classify", "regress")}, {"task": ("generate",)}
_LINE: dict[str, Any] = {"task": ("regress",), "model": ("polynomial",), "degree": (1,)}

TASKS: dict[str, dict[str, Any]] = {
    "classify": {
        "choices": {
            "dataset": (*ALL_DATASETS, "own"),
            "model": ("vfnn", "perceptron", "logistic", "polynomial", "mlp"),
        },
        "usual": {"dataset": "moons", "samples": 400, "optimizer": "gd", "lr": 0.5},
        "scores": ("train_accuracy", "test_accuracy", "folded"),
        "charts": ("accuracy", "folded", "gradients"),
        "studies": ("variance", "replay"),
        "sampling": (),
    },
    "regress": {
        "choices": {"dataset": (*CURVES, "own"), "model": ("vfnn", "polynomial", "exact", "mlp")},
        "usual": {"dataset": "wave", "samples": 200, "optimizer": "adam", "lr": 0.03},
        "scores": ("train_error", "test_error", "noise", "folded"),
        "charts": ("error", "folded", "gradients"),
        "studies": ("variance",),
        "sampling": (),
    },
    "generate": {
        "choices": {"dataset": (*ALL_DATASETS, "own"), "model": ("vfnn",)},
        "usual": {"dataset": "moons", "samples": 400, "optimizer": "adam", "lr": 0.04}
        | {"gaussians": 128, "knots": 8, "gamma": 8.0, "steps": 16, "integrator": "euler"}
        | {"schedule": "cosine", "decay": 1500, "stop": 1500, "speed": 250},
        "scores": ("vote", "copies"),
        "charts": ("vote", "copies"),
        "studies": (),
        "sampling": ("steps", "integrator", "churn"),
    },
}
"""For each: the choices that it allows, its own defaults, its read-outs and charts beside the loss,
its own experiments, and the settings that change what its model does without changing training."""
PLANE_DEGREE = 10
"""The highest, with two inputs."""


# fmt: off
class Settings(Strict):
    """Each name is a link's key, and has its words under ``settings`` in the catalogue.

    Links list the live ones in this order: add a new one last.
    """

    own: OwnData | None = None
    """The points of the data set "own". They are too many for a link."""
    task: Annotated[str, Setting("data", "task", choices=(*TASKS,))] = "classify"
    dataset: Annotated[str, Setting("data", "", choices=(*ALL_DATASETS, *CURVES, "own"))] = "moons"
    model: Annotated[str, Setting(
        "model", "choice", choices=("vfnn", "perceptron", "logistic", "polynomial", "exact", "mlp"),
    )] = "vfnn"
    pairing: Annotated[str, Setting(
        "model", "choice", argument="pairing", choices=PAIRINGS, needs=_GENERATING,
    )] = "nearest"
    degree: Annotated[int, Setting(
        "model", "toolbar", low=1, high=100, stops=(*range(1, 21), 25, 30, 40, 60, 80, 100),
        sweep=(1, 2, 3, 4, 5, 7, 9, 10, 12, 14, 16, 20, 30, 60, 100),
        needs={"model": ("polynomial", "exact")},
    )] = 3
    layers: Annotated[int, Setting(
        "model", "toolbar", high=MAX_LAYERS, stops=tuple(range(MAX_LAYERS + 1)), needs=_MLP,
    )] = 2
    width: Annotated[int | str, Setting(
        "model", "toolbar", low=1, high=64, stops=(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64),
        sweep=(1, 2, 3, 4, 6, 8, 12, 16, 32), many=True, needs=_HIDDEN,
    )] = 6
    features: Annotated[str, Setting(
        "model", "", choices=(*FEATURES,), many=True,
        needs={"model": ("perceptron", "logistic", "mlp")},
    )] = "x,y"
    activation: Annotated[str, Setting(
        "model", "model", choices=(*ACTIVATIONS,), needs=_HIDDEN,
    )] = "tanh"
    residual: Annotated[int, Setting("model", "model", high=1, needs=_HIDDEN)] = 0
    gaussians: Annotated[int, Setting(
        "model", "toolbar", "S", "n_gaussians", low=1, high=128,
        stops=(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128),
        sweep=(1, 2, 4, 8, 12, 16, 24, 32, 64), needs=_FIELD,
    )] = 16
    l2: Annotated[float, Setting(
        "live", "penalty", "λ", "l2", low=1e-5, high=1, or_zero=True,
        stops=(0, *log_stops(1e-5, 1)),
        sweep=(0, 1e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1), needs=_PENALISED,
    )] = 0.0
    lr: Annotated[float, Setting(
        "live", "toolbar", "η", "learning_rate", low=0.001, high=10,
        stops=tuple(sorted({*log_stops(0.001, 10), 0.7})),
        sweep=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10), needs=_ITERATING, curves=True,
    )] = 0.5
    l1: Annotated[float, Setting(
        "live", "penalty", "λ₁", "l1", low=1e-5, high=1, or_zero=True,
        stops=(0, *log_stops(1e-4, 1)),
        sweep=(0, 3e-4, 1e-3, 3e-3, 5e-3, 0.01, 0.02, 0.05, 0.1), needs=_PENALISED,
    )] = 0.0
    dropout: Annotated[float, Setting(
        "live", "penalty", "p", "dropout", high=0.95, stops=tuple(n / 20 for n in range(20)),
        sweep=(0, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95), needs=_DESCENDING,
    )] = 0.0
    jitter: Annotated[float, Setting(
        "live", "penalty", "σ", "jitter", high=2.0,
        stops=(*(n / 20 for n in range(11)), 0.6, 0.8, 1, 1.5, 2),
        sweep=(0, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 1, 2), needs=_DESCENDING,
    )] = 0.0
    steps: Annotated[int, Setting(
        "model", "toolbar", "N", "n_steps", low=1, high=16, stops=tuple(range(1, 17)),
        sweep=(1, 2, 3, 4, 5, 6, 8, 12, 16), needs=_FIELD,
    )] = 4
    samples: Annotated[int, Setting(
        "data", "data", low=10, high=MAX_POINTS,
        sweep=(10, 20, 40, 60, 100, 200, 400, 800, 1600), needs=_GENERATED,
    )] = 400
    noise: Annotated[float | None, Setting(
        "data", "data", high=1.0, blank="usual", needs=_GENERATED,
    )] = None
    flip: Annotated[float, Setting(
        "data", "data", high=0.5, stops=tuple(n / 20 for n in range(11)),
        needs={"task": ("classify",)},
    )] = 0.0
    seed: Annotated[int, Setting("data", "data", argument="random_state", high=2**32 - 1)] = 0
    classes: Annotated[int, Setting(
        "data", "data", low=3, high=MAX_CLASSES, needs={"dataset": ("pinwheel",)},
    )] = 5
    integrator: Annotated[str, Setting(
        "model", "steps", argument="integrator", choices=(*INTEGRATORS,), needs=_FIELD,
    )] = "euler"
    h: Annotated[float | None, Setting(
        "model", "steps", "h", "step_size", low=0.01, high=4, blank="1/N",
        needs=_FIELD | _PREDICTING,
    )] = None
    churn: Annotated[float, Setting(
        "model", "steps", "c", "churn", high=4.0, stops=(0, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 4),
        sweep=(0, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 4), needs=_GENERATING | {"pairing": ("random",)},
    )] = 0.0
    elements: Annotated[str, Setting(
        "model", "field", argument="elements", choices=(*FIELDS,), needs=_FIELD | _PREDICTING,
    )] = "push"
    knots: Annotated[int, Setting(
        "model", "field", argument="n_knots", low=1, high=8, stops=tuple(range(1, 9)),
        sweep=tuple(range(1, 9)), needs=_FIELD,
    )] = 1
    change: Annotated[float | None, Setting(
        "model", "field", argument="max_change", high=100.0, blank="none",
        sweep=(0, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10), needs=_FIELD | {"knots": tuple(range(2, 9))},
    )] = None
    gamma: Annotated[float, Setting(
        "model", "field", "γ", "gamma", low=0.05, high=20, needs=_FIELD,
    )] = 1.0
    extra: Annotated[int, Setting(
        "model", "field", argument="extra_dims", high=1, stops=(0, 1), needs=_FIELD | _PREDICTING,
    )] = 0
    optimizer: Annotated[str, Setting(
        "model", "training", argument="optimizer", choices=(*OPTIMIZERS,), needs=_DESCENDING,
        sweep=(*OPTIMIZERS,), curves=True,
    )] = "gd"
    momentum: Annotated[float, Setting(
        "model", "training", "β", "momentum", high=0.999,
        stops=(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99),
        sweep=(0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99), curves=True,
        needs=_DESCENDING | {"optimizer": tuple(OPTIMIZERS)[1:]},
    )] = MOMENTUM
    schedule: Annotated[str, Setting(
        "model", "training", argument="schedule", choices=(*SCHEDULES,), needs=_DESCENDING,
        sweep=(*SCHEDULES,), curves=True,
    )] = "constant"
    decay: Annotated[int, Setting(
        "model", "training", argument="decay", low=1, high=MAX_EPOCH,
        needs=_DESCENDING | {"schedule": tuple(SCHEDULES)[1:]},
    )] = 1000
    batch: Annotated[int | None, Setting(
        "model", "training", argument="batch_size", low=1, high=MAX_POINTS, blank="all",
        sweep=(1, 2, 5, 10, 20, 50, 100, 200, 400), curves=True, sweep_epochs=50, needs=_DESCENDING,
    )] = None
    init: Annotated[float, Setting(
        "model", "training", argument="init_scale", high=10.0,
        stops=(0, 0.01, 0.1, 0.3, 0.5, 1, 1.5, 2, 3, 4, 6, 10),
        sweep=(0, 0.01, 0.1, 0.5, 1, 2, 4, 6, 10), curves=True, needs=_ITERATING | _PREDICTING,
    )] = 1.0
    start_w: Annotated[float | None, Setting(
        "model", "training", low=-100.0, high=100.0, blank="random", needs=_LINE,
    )] = None
    start_b: Annotated[float | None, Setting(
        "model", "training", low=-100.0, high=100.0, blank="random", needs=_LINE,
    )] = None
    speed: Annotated[int | float, Setting(
        "clock", "training", low=0.1, high=2000,
        stops=(0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 2000),
    )] = 60
    stop: Annotated[int, Setting("clock", "training", low=1, high=MAX_EPOCH)] = 1000
    # fmt: on

    def in_effect(self) -> dict[str, Any]:
        """The values that make a difference to the run."""
        return {
            name: getattr(self, name)
            for name, row in SETTINGS.items()
            if all(getattr(self, other) in values for other, values in row.needs.items())
        }

    @classmethod
    def usual(cls, task: str, **changes: Any) -> Self:
        return cls(task=task, **TASKS[task]["usual"] | changes)

    @property
    def n_training(self) -> int:
        return self.own.training if self.own else self.samples

    @property
    def n_inputs(self) -> int:
        return _n_inputs(self.own, self.dataset)

    @field_validator("dataset", "model")
    @classmethod
    def _suits_the_task(cls, value: str, info: ValidationInfo) -> str:
        task = info.data.get("task", "classify")
        if value not in (allowed := TASKS[task]["choices"][info.field_name]):
            raise ValueError(say("ranges.for_task", choices=", ".join(allowed), task=task))
        return value

    @field_validator("degree")
    @classmethod
    def _low_in_the_plane(cls, degree: int, info: ValidationInfo) -> int:
        if degree > PLANE_DEGREE and _n_inputs(info.data.get("own"), info.data.get("dataset")) > 1:
            raise ValueError(say("ranges.plane_degree", most=PLANE_DEGREE))
        return degree

    @property
    def hidden(self) -> tuple[int, ...]:
        """The width of each hidden layer."""
        return _widths(self.width, self.layers)

    @field_validator("width")
    @classmethod
    def _one_for_each_layer(cls, width: int | str, info: ValidationInfo) -> int | str:
        """Equal widths are written as one number."""
        widths = _widths(width, info.data.get("layers") or 1)
        return widths[0] if len(set(widths)) == 1 else ",".join(map(str, widths))

    @property
    def batch_in_effect(self) -> int | None:
        """The perceptron's rule takes one point at a time."""
        return 1 if self.model == "perceptron" else self.batch

    @property
    def n_batches(self) -> int:
        """In one epoch."""
        return math.ceil(self.n_training / (self.batch_in_effect or self.n_training))

    @model_validator(mode="after")
    def _own_points_are_there(self) -> Self:
        if (self.dataset == "own") != (self.own is not None):
            raise ValueError("own must be given when dataset is own, and only then")
        if self.own and self.task not in self.own.tasks:
            raise ValueError(f"task must be {' or '.join(self.own.tasks)} for these points")
        if self.dataset not in TASKS[self.task]["choices"]["dataset"]:
            raise ValueError(f"dataset must be given for task {self.task}")
        return self

    @field_validator("batch")
    @classmethod
    def _few_batches(cls, batch: int | None, info: ValidationInfo) -> int | None:
        """Only a field that is evaluated many times can reach the limit."""
        given = cls.model_construct(**info.data)
        stepping = given.model == "vfnn" and not TASKS[given.task]["sampling"]
        most = MAX_CALLS // (given.steps * INTEGRATORS[given.integrator].stages if stepping else 1)
        if batch is not None and batch * most < (points := given.n_training):
            why = say("ranges.few_batches", least=-(-points // most), points=points, most=most)
            raise ValueError(why)
        return batch


def _n_inputs(own: OwnData | None, dataset: Any) -> int:
    return own.n_inputs if own else CURVES[dataset].n_inputs if dataset in CURVES else 2


def _widths(width: int | str, layers: int) -> tuple[int, ...]:
    """Layers past the end of the list are as wide as its last."""
    given = [*map(int, str(width).split(","))]
    return (*given, *given[-1:] * layers)[:layers]


SETTINGS: dict[str, Setting] = {
    name: field.metadata[0] for name, field in Settings.model_fields.items() if field.metadata
}
LIVE = [name for name, row in SETTINGS.items() if row.effect == "live"]

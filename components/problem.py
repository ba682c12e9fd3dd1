"""What a set of page settings means to the core: its data, its model and its recipe."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.datasets import ALL_DATASETS, Sample, make_dataset
from vfnn_core.initialization import initial_parameters
from vfnn_core.layered import LayeredModel
from vfnn_core.model import Model
from vfnn_core.training import Checkpoint, Recipe, state_size

from .messages import RefusedError
from .wire import encode

LOSS_LIMIT = 50.0
"""On the page's scaled data, a loss this high means that the run is flying apart."""
INIT_SCALE = 1.0
_ARGUMENTS = {
    "n_gaussians": "gaussians",
    "n_steps": "steps",
    "step_size": "h",
    "gamma": "gamma",
    "integrator": "integrator",
    "extra_dims": "extra",
    "optimizer": "optimizer",
    "batch_size": "batch",
    "l2": "l2",
    "learning_rate": "lr",
    "random_state": "seed",
}


class Problem:
    def __init__(self, settings: Any) -> None:
        self._settings = settings
        self.own = own = settings.own
        train, test = own.split() if own else _data(**self.data_arguments)
        dataset = None if own else ALL_DATASETS[settings.dataset]
        self.n_classes = (
            len(own.classes) if own else (dataset and dataset.classes) or settings.classes
        )
        self.recipe = Recipe(
            settings.lr, settings.l2, settings.batch, settings.seed, settings.optimizer, LOSS_LIMIT
        )
        if settings.model == "perceptron":  # its rule takes one point at a time, and nothing else
            self.recipe = replace(self.recipe, l2=0.0, batch_size=1, optimizer="gd")
        self.model = _model(settings, self.n_classes)
        if isinstance(self.model, Model):
            train, test = ((self.model.pad(X), y) for X, y in (train, test))
        self.train, self.test = train, test

    @property
    def data_arguments(self) -> dict[str, Any]:
        """For ``make_dataset``."""
        settings = self._settings
        return {
            "name": settings.dataset,
            "n_samples": settings.samples,
            "noise": settings.noise,
            "random_state": settings.seed,
            "n_classes": None if ALL_DATASETS[settings.dataset].classes else settings.classes,
        }

    @property
    def estimator_arguments(self) -> dict[str, Any]:
        """With these, ``VFNNClassifier`` makes the same run."""
        given = {argument: getattr(self._settings, name) for argument, name in _ARGUMENTS.items()}
        return given | {"init_scale": INIT_SCALE}

    def initial_checkpoint(self) -> Checkpoint:
        if isinstance(self.model, Model):
            parameters = initial_parameters(self.model, self.train[0], self.recipe.seed, INIT_SCALE)
        else:
            parameters = self.model.initial_parameters(self.recipe.seed, np.float32)
        return Checkpoint.fresh(parameters, self.recipe.optimizer)

    def check_state(self, field: str, state: Floats | None) -> None:
        size = state_size(self.model, self.recipe.optimizer)
        if state is not None and len(state) != size:
            raise RefusedError(f"{field}: must hold {size} numbers; it holds {len(state)}")

    def for_browser(self) -> dict[str, Any]:
        """What the page needs in order to draw: the points, training ones first, and the model."""
        (X, y), (X_test, y_test) = self.train, self.test
        name = self._settings.dataset
        described = {
            "points": encode(np.vstack([X, X_test])[:, :2]),
            "labels": np.concatenate([y, y_test]).tolist(),
            "training": len(X),
            "shape": self._shape(),
            "parameters": self.model.n_parameters,
        }
        if self.own:
            return described | self.own.model_dump(include={"classes", "axes"})
        return described | {
            "usualNoise": ALL_DATASETS[name].noise,
            "classes": [f"class {label}" for label in range(self.n_classes)],
            "axes": None,
        }

    def _shape(self) -> dict[str, Any]:
        model = self.model
        if isinstance(model, LayeredModel):
            layers = {"sizes": model.sizes, "degree": model.degree, "activation": model.activation}
            return layers | {"model": self._settings.model}
        return {
            "gaussians": model.n_gaussians,
            "dims": model.n_dims,
            "outputs": model.n_outputs,
            "steps": model.n_steps,
            "h": model.step_size,
            "gamma": model.gamma,
            "integrator": model.integrator,
        }


def _model(settings: Any, n_classes: int) -> Model | LayeredModel:
    if settings.model == "vfnn":
        shape = (settings.gaussians, 2 + settings.extra, settings.steps)
        step_size = settings.h or 1 / settings.steps
        return Model(*shape, step_size, settings.gamma, settings.integrator, n_classes)
    return LayeredModel(
        n_classes,
        settings.degree if settings.model == "polynomial" else 1,
        (settings.width,) * settings.layers if settings.model == "mlp" else (),
        settings.activation,
        perceptron=settings.model == "perceptron",
    )


@lru_cache(maxsize=128)
def _data(**arguments: Any) -> tuple[Sample, Sample]:
    X, y = make_dataset(**arguments)
    X_test, y_test = make_dataset(**arguments, split="test")
    return (X.astype(np.float32), y), (X_test.astype(np.float32), y_test)

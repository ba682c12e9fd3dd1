"""What a set of page settings means to the core: its data, its model and its recipe."""

from functools import lru_cache
from typing import Any

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.datasets import DATASETS, Sample, make_dataset
from vfnn_core.initialization import initial_parameters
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
        self.model = Model(
            settings.gaussians,
            2 + settings.extra,
            settings.steps,
            settings.h or 1 / settings.steps,
            settings.gamma,
            settings.integrator,
            len(own.classes) if own else DATASETS[settings.dataset].classes or settings.classes,
        )
        self.train, self.test = ((self.model.pad(X), y) for X, y in (train, test))
        self.recipe = Recipe(
            settings.lr, settings.l2, settings.batch, settings.seed, settings.optimizer, LOSS_LIMIT
        )

    @property
    def data_arguments(self) -> dict[str, Any]:
        """For ``make_dataset``."""
        settings = self._settings
        return {
            "name": settings.dataset,
            "n_samples": settings.samples,
            "noise": settings.noise,
            "random_state": settings.seed,
            "n_classes": None if DATASETS[settings.dataset].classes else settings.classes,
        }

    @property
    def estimator_arguments(self) -> dict[str, Any]:
        """With these, ``VFNNClassifier`` makes the same run."""
        given = {argument: getattr(self._settings, name) for argument, name in _ARGUMENTS.items()}
        return given | {"init_scale": INIT_SCALE}

    def initial_checkpoint(self) -> Checkpoint:
        parameters = initial_parameters(self.model, self.train[0], self.recipe.seed, INIT_SCALE)
        return Checkpoint.fresh(parameters, self.recipe.optimizer)

    def check_state(self, field: str, state: Floats | None) -> None:
        size = state_size(self.model, self.recipe.optimizer)
        if state is not None and len(state) != size:
            raise RefusedError(f"{field}: must hold {size} numbers; it holds {len(state)}")

    def for_browser(self) -> dict[str, Any]:
        """What the page needs in order to draw: the points, training ones first, and the model."""
        (X, y), (X_test, y_test) = self.train, self.test
        model = self.model
        return {
            "points": encode(np.vstack([X, X_test])[:, :2]),
            "labels": np.concatenate([y, y_test]).tolist(),
            "training": len(X),
            "usualNoise": None if self.own else DATASETS[self._settings.dataset].noise,
            "classes": self.own.classes
            if self.own
            else [f"class {k}" for k in range(model.n_classes)],
            "axes": self.own and self.own.model_dump()["axes"],
            "shape": {
                "gaussians": model.n_gaussians,
                "dims": model.n_dims,
                "outputs": model.n_outputs,
                "steps": model.n_steps,
                "h": model.step_size,
                "gamma": model.gamma,
                "integrator": model.integrator,
            },
        }


@lru_cache(maxsize=128)
def _data(**arguments: Any) -> tuple[Sample, Sample]:
    X, y = make_dataset(**arguments)
    X_test, y_test = make_dataset(**arguments, split="test")
    return (X.astype(np.float32), y), (X_test.astype(np.float32), y_test)

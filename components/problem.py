"""What a set of page settings means to the core: its data, its model and its recipe."""

from functools import lru_cache
from typing import Any

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.datasets import DATASETS, Sample, make_dataset
from vfnn_core.initialization import initial_parameters
from vfnn_core.model import Model
from vfnn_core.training import Checkpoint, Recipe

from .messages import RefusedError, encode

LOSS_LIMIT = 50.0
"""On the page's scaled data, a loss this high means that the run is flying apart."""


class Problem:
    def __init__(self, settings: Any) -> None:
        self._settings = settings
        self.train, self.test = _data(
            settings.dataset, settings.samples, settings.noise, settings.seed
        )
        self.model = Model(settings.gaussians, 2, settings.steps, 1 / settings.steps, gamma=1.0)
        self.recipe = Recipe(settings.lr, settings.l2, settings.batch, settings.seed, LOSS_LIMIT)

    def initial_checkpoint(self) -> Checkpoint:
        X, _ = self.train
        return Checkpoint(0, initial_parameters(self.model, X, self.recipe.seed, init_scale=1.0))

    def check_state(self, field: str, state: Floats | None) -> None:
        size = self.model.n_parameters
        if state is not None and len(state) != size:
            raise RefusedError(f"{field}: must hold {size} numbers; it holds {len(state)}")

    def for_browser(self) -> dict[str, Any]:
        """What the page needs in order to draw: the points, training ones first, and the model."""
        (X, y), (X_test, y_test) = self.train, self.test
        model = self.model
        return {
            "points": encode(np.vstack([X, X_test])),
            "labels": np.concatenate([y, y_test]).tolist(),
            "training": len(X),
            "usualNoise": DATASETS[self._settings.dataset].noise,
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
def _data(name: str, samples: int, noise: float | None, seed: int) -> tuple[Sample, Sample]:
    X, y = make_dataset(name, samples, noise, seed)
    X_test, y_test = make_dataset(name, samples, noise, seed, split="test")
    return (X.astype(np.float32), y), (X_test.astype(np.float32), y_test)

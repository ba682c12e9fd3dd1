"""Generated data sets for regression: a known function on [−1, 1] or its square, with noise."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats


class Curve(NamedTuple):
    truth: Callable[..., Floats]
    """Of each input's values."""
    n_inputs: int
    noise: float
    """Its usual standard deviation."""
    low: float = -1
    """The inputs run from here to 1."""

    def sample(
        self, count: int, noise: float | None, rng: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """More points begin with the same ones, so that a larger sample adds to a smaller."""
        inputs, errors = rng.spawn(2)
        X = inputs.uniform(self.low, 1, (count, self.n_inputs))
        return X, self.truth(*X.T) + errors.normal(0, self.noise if noise is None else noise, count)


CURVES = {
    "wave": Curve(lambda x: np.sin(np.pi * x), 1, 0.25),
    "jump": Curve(lambda x: np.where(x < 0.2, -0.7, 0.9), 1, 0.15),
    "line": Curve(lambda x: 3.2 * x - 1.6, 1, 0.32, low=0),
    "plane": Curve(lambda x, y: x + y / 2, 2, 0.15),
    "hills": Curve(lambda x, y: np.sin(np.pi * x) * np.sin(np.pi * y), 2, 0.1),
}

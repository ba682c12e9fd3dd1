"""The page's side of regression: its points, with their targets standardised."""

from typing import Any

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.data.curves import CURVES
from vfnn_core.data.datasets import HELD_OUT_POINTS, Sample
from vfnn_core.data.streams import Stream
from vfnn_core.model.layered import STRETCH
from vfnn_core.tasks.regression import Regression
from vfnn_core.words import say

from .own_data import Axis
from .points import Points
from .resampling import bootstrap, cross_validation
from .settings import Settings
from .wire import encode

_TRUTH_SIDE = {1: 201, 2: 41}
"""Samples along each input, for the picture of the true function."""


class NumericPoints(Points):
    def __init__(self, settings: Settings, draw: int = 0, fold: int = 0) -> None:
        """Every ``draw`` has the first one's units, so that their predictions can be compared."""
        self._settings, own, seed = settings, settings.own, settings.seed
        if own and own.target:
            self.target, (train, self.test) = own.target, own.split()
            self.train = bootstrap(train, seed, draw)
        else:
            _, y = self._sample(settings.samples, Stream.TRAINING_DATA)
            name = say("regression.target")
            self.target = Axis(name=name, offset=y.mean(), scale=y.std() or 1)
            stream = Stream.FRESH_DATA if draw else Stream.TRAINING_DATA
            self.train = self._scaled(*self._sample(settings.samples, stream, draw))
            self.test = self._scaled(*self._sample(HELD_OUT_POINTS, Stream.HELD_OUT_DATA))
        if fold:
            (X, y), parts = self.train, cross_validation(len(self.train[1]), seed, fold)
            self.train, self.test = ((X[rows], y[rows]) for rows in parts)
        self.task = Regression(self.target.scale)

    def _sample(self, count: int, stream: Stream, draw: int = 0) -> Sample:
        settings = self._settings
        rng = stream.generator(settings.seed, draw)
        return CURVES[settings.dataset].sample(count, settings.noise, rng)

    def _scaled(self, X: Floats, y: Floats) -> Sample:
        y = (y - self.target.offset) / self.target.scale
        return (STRETCH * X).astype(np.float32), y.astype(np.float32)

    def final(self) -> Sample:
        if own := self._settings.own:
            return own.final()
        return self._scaled(*self._sample(HELD_OUT_POINTS, Stream.FINAL_DATA))

    @property
    def arguments(self) -> dict[str, Any]:
        settings = self._settings
        given = {"name": settings.dataset, "n_samples": settings.samples, "noise": settings.noise}
        return given | {"random_state": settings.seed}

    @property
    def noise(self) -> float | None:
        """Its standard deviation in the target's unit, if that is known."""
        settings = self._settings
        if settings.own:
            return None
        return CURVES[settings.dataset].noise if settings.noise is None else settings.noise

    def truth(self, X: Floats) -> Floats:
        """The standardised targets without their noise, of a generated set."""
        return self._scaled(X, CURVES[self._settings.dataset].truth(*X.T / STRETCH))[1]

    def for_browser(self) -> dict[str, Any]:
        """With one input, they lie at (x, 0)."""
        settings, count = self._settings, self._settings.n_inputs
        X, y = map(np.concatenate, zip(self.train, self.test, strict=True))
        described = {
            "points": encode(np.pad(X, [(0, 0), (0, 2 - count)])),
            "targets": encode(y),
            "training": len(self.train[1]),
            "target": self.target.model_dump(),
        }
        if own := settings.own:
            return described | own.model_dump(include={"axes"})
        sides = [np.linspace(-STRETCH, STRETCH, _TRUTH_SIDE[count])] * count
        lattice = np.stack(np.meshgrid(*sides), axis=-1)[:: 3 - 2 * count].reshape(-1, count)
        return described | {
            "axes": [{"name": name, "offset": 0, "scale": 1 / STRETCH} for name in "xy"[:count]],
            "usualNoise": CURVES[settings.dataset].noise,
            "noise": self.noise,
            "truth": {"lattice": encode(self.truth(lattice)), "points": encode(self.truth(X))},
        }

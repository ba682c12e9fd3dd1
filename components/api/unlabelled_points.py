"""The page's side of generation: points whose labels are ignored, and the noise that is carried."""

from collections.abc import Callable
from typing import Any

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.data.datasets import HELD_OUT_POINTS, SPREAD
from vfnn_core.data.streams import Stream
from vfnn_core.model.base import Model
from vfnn_core.model.generative import GenerativeNetwork
from vfnn_core.model.layout import Parameters
from vfnn_core.tasks.generation import Generation
from vfnn_core.tasks.likeness import NEIGHBOURS, copies, vote

from .labelled_points import LabelledPoints
from .settings import Settings
from .wire import encode

SAMPLES, SHOWN_PAIRS = 2000, 120
KICK_SHIFT = 101
"""Under churn, a sample's noise in step k is the start of the sample (k + 1) × this many later.

So the browser makes the same samples from the starts alone.
"""


class UnlabelledPoints(LabelledPoints):
    task: Generation

    def __init__(self, settings: Settings, draw: int = 0, fold: int = 0) -> None:
        super().__init__(settings, draw, fold)
        self.task = Generation.of(self.train[0], settings.pairing)
        self._rng = Stream.SAMPLES.generator(settings.seed)
        self.noise = SPREAD * self._rng.standard_normal((2, SAMPLES), np.float32)

    def samples(self, model: Model, parameters: Parameters, count: int = SAMPLES) -> Floats:
        """The first so many of the page's, as rows."""
        network, churn = model.network(), self._settings.in_effect().get("churn", 0)
        assert isinstance(network, GenerativeNetwork)

        def kicks(step: int) -> Floats:
            return np.roll(self.noise, -KICK_SHIFT * (step + 1), axis=1)[:, :count]

        return network.sampling_path(parameters, self.noise[:, :count].copy(), churn, kicks)[-1].T

    def meter(self, model: Model, unseen: Floats) -> Callable[[Parameters], dict[str, float]]:
        """A vote needs as many samples as real points, and more of each than it has voters."""
        training, real = self.train[0], unseen[:HELD_OUT_POINTS]
        by_chance = copies(real, training).mean()

        def figures(parameters: Parameters) -> dict[str, float]:
            samples = self.samples(model, parameters, HELD_OUT_POINTS)
            found = {"copies": copies(samples, training).mean(), "chance_copies": by_chance}
            if len(real) > NEIGHBOURS:
                found["vote"] = vote(samples[: len(real)], real)
            return {name: float(value) for name, value in found.items()}

        return figures

    def for_browser(self) -> dict[str, Any]:
        """With some of the pairs of one batch, drawn as training draws them."""
        pairs = self.task.pairs(self.train[0][: self._settings.batch].T, self._rng)
        shown = self._rng.permutation(pairs.data.shape[1])[:SHOWN_PAIRS]
        described = super().for_browser()
        return described | {
            "labels": [0] * len(described["labels"]),
            "classes": [],
            "starts": encode(self.noise.T),
            "pairs": [encode(ends.T[shown]) for ends in pairs],
        }

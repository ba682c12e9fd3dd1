"""The page's side of classification: the task that the settings name, and its points."""

from functools import lru_cache
from typing import Any

import numpy as np

from vfnn_core.data.datasets import (
    ALL_DATASETS,
    HELD_OUT_POINTS,
    Sample,
    Source,
    make_dataset,
    mislabel,
)
from vfnn_core.data.streams import Stream
from vfnn_core.tasks.classification import Classification, PerceptronRule
from vfnn_core.words import say

from .points import Points
from .resampling import bootstrap, cross_validation
from .settings import Settings
from .wire import encode


class LabelledPoints(Points):
    def __init__(self, settings: Settings, draw: int = 0, fold: int = 0) -> None:
        """Each ``draw`` from 1 has fresh training points or, for own data, a bootstrap sample."""
        self._settings, own, seed = settings, settings.own, settings.seed
        n_classes = (
            len(own.classes) if own else ALL_DATASETS[settings.dataset].classes or settings.classes
        )
        self.n_classes = n_classes
        self.task = (PerceptronRule if settings.model == "perceptron" else Classification)(
            n_classes
        )
        source = Source(settings.dataset, settings.samples, settings.noise, seed, n_classes)
        (X, y), self.test = own.split() if own else _data(source, draw)
        if own:
            X, y = bootstrap((X, y), seed, draw)
        self._true_labels = y
        if settings.in_effect().get("flip"):
            y = mislabel(y, settings.flip, n_classes, Stream.FLIPS.generator(seed, draw))
        self.train = X, y
        if fold:
            rows, others = cross_validation(len(y), seed, fold)
            self.train, self.test = (X[rows], y[rows]), (X[others], y[others])
            self._true_labels = self._true_labels[rows]

    def final(self) -> Sample:
        if self._settings.own:
            return self._settings.own.final()
        X, y = make_dataset(**self.arguments, split="final")
        return X.astype(np.float32), y

    @property
    def arguments(self) -> dict[str, Any]:
        settings = self._settings
        return {
            "name": settings.dataset,
            "n_samples": settings.samples,
            "noise": settings.noise,
            "flip": settings.in_effect().get("flip", 0),
            "random_state": settings.seed,
            "n_classes": None if ALL_DATASETS[settings.dataset].classes else settings.classes,
        }

    def for_browser(self) -> dict[str, Any]:
        (X, y), (X_test, y_test) = self.train, self.test
        described = {
            "points": encode(np.vstack([X, X_test])),
            "labels": np.concatenate([y, y_test]).tolist(),
            "training": len(X),
            "flipped": {
                int(i): int(self._true_labels[i]) for i in np.flatnonzero(y != self._true_labels)
            },
        }
        if own := self._settings.own:
            return described | own.model_dump(include={"classes", "axes"})
        return described | {
            "usualNoise": ALL_DATASETS[self._settings.dataset].noise,
            "classes": [say("own.class", label=label) for label in range(self.n_classes)],
            "axes": None,
        }


@lru_cache(maxsize=128)
def _data(source: Source, draw: int) -> tuple[Sample, Sample]:
    stream = Stream.FRESH_DATA if draw else Stream.TRAINING_DATA
    X, y = source.sample(source.n_samples, stream.generator(source.seed, draw))
    X_test, y_test = source.sample(HELD_OUT_POINTS, Stream.HELD_OUT_DATA.generator(source.seed))
    return (X.astype(np.float32), y), (X_test.astype(np.float32), y_test)

"""Other training sets from the same points."""

import numpy as np

from vfnn_core.arrays import Labels
from vfnn_core.data.datasets import Sample
from vfnn_core.data.streams import Stream
from vfnn_core.words import say

from .messages import FOLDS
from .wire import RefusedError


def bootstrap(sample: Sample, seed: int, draw: int) -> Sample:
    """As many rows, drawn with replacement. Draw 0 is the sample itself."""
    X, y = sample
    rows = Stream.FRESH_DATA.generator(seed, draw).integers(len(y), size=len(y))
    return (X[rows], y[rows]) if draw else sample


def cross_validation(count: int, seed: int, fold: int) -> tuple[Labels, Labels]:
    """The rows to train on, and those of the ``fold``, which counts from 1."""
    if count < FOLDS:
        raise RefusedError(say("sweep.few_points", folds=FOLDS))
    inside = Stream.VALIDATION_ROWS.generator(seed).permutation(count) % FOLDS == fold - 1
    return np.flatnonzero(~inside), np.flatnonzero(inside)

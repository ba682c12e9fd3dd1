"""The dissertation's three measures of a classifier, for any number of classes."""

import numpy as np

from ..arrays import Floats, Labels

SCORES = ("accuracy", "mse", "auc")


def score(chances: Floats, y: Labels, predicted: Labels | None = None) -> list[float]:
    """``SCORES`` for the probabilities (m, classes). The likeliest class is predicted, if none is.

    MSE and AUC are means over the classes, each against the rest: for two, the usual measures.
    """
    truth = y[:, None] == np.arange(chances.shape[1])
    predicted = chances.argmax(axis=1) if predicted is None else predicted
    present = [1] if chances.shape[1] == 2 else np.unique(y).tolist()
    areas = [_area_under_roc(chances[:, label], truth[:, label]) for label in present]
    return [float(np.mean(each)) for each in (predicted == y, (chances - truth) ** 2, areas)]


def _area_under_roc(chances: Floats, positive: Floats) -> float:
    """The share of (positive, negative) pairs that are in the right order; a tie counts half."""
    negatives, positives = np.sort(chances[~positive]), chances[positive]
    below = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
    return float(below.mean() / (2 * len(negatives)))

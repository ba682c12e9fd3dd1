"""Telling classes apart. A model's outputs are the classes' scores, (outputs, m)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats, Labels, Loss
from .base import Task

SCORE_LIMIT = 40.0
"""Odds of e⁴⁰ to one are certainty, to double precision."""


@dataclass(frozen=True)
class Classification(Task):
    """By the cross-entropy."""

    n_classes: int = 2

    @property
    def n_outputs(self) -> int:
        return 1 if self.n_classes == 2 else self.n_classes

    def loss(self, y: Labels, dtype: DTypeLike, weights: Floats | None = None) -> Loss:
        return LogisticLoss(y, dtype, weights) if self.n_classes == 2 else SoftmaxLoss(y, weights)

    def scores(self, outputs: Floats, y: Labels) -> dict[str, float]:
        return {"accuracy": int(np.count_nonzero(likeliest(outputs) == y)) / len(y)}

    def strata(self, y: Labels) -> Labels:
        return y


class PerceptronRule(Classification):
    def loss(self, y: Labels, dtype: DTypeLike, weights: Floats | None = None) -> Loss:
        return PerceptronLoss(y)


def probabilities(scores: Floats) -> Floats:
    """(classes, m). A lone score is class 1's against a score of 0 for class 0."""
    if len(scores) == 1:
        scores = np.vstack([np.zeros_like(scores), scores])
    odds = np.exp(scores - scores.max(axis=0))
    return odds / odds.sum(axis=0)


def likeliest(scores: Floats) -> Labels:
    return (scores[0] > 0).astype(np.intp) if len(scores) == 1 else scores.argmax(axis=0)


class LogisticLoss:
    """Two classes and one score, for the labels ``y``: p(class 1) = sigmoid(score).

    Any ``weights`` multiply the points' losses before their mean is taken.
    """

    def __init__(self, y: Labels, dtype: DTypeLike, weights: Floats | None = None) -> None:
        self._signs = (1 - 2 * y).astype(dtype)[None]
        self._ones = np.ones(len(y), dtype)
        self._weights = self._ones if weights is None else weights.astype(dtype)
        self._slopes = self._signs * self._weights / len(y)
        self._limits = np.array(-SCORE_LIMIT, dtype), np.array(SCORE_LIMIT, dtype)

    def __call__(self, scores: Floats) -> tuple[float, Floats]:
        """The mean cross-entropy, and its gradient with respect to the scores."""
        against = scores * self._signs  # the log-odds against the true class
        odds = np.exp(against.clip(*self._limits))
        whole = odds + self._ones
        # log(1 + eᵘ) exceeds u, and equals it where u was clipped. log1p would be much slower.
        total = np.maximum(np.log(whole), against).dot(self._weights).item()
        odds /= whole
        odds *= self._slopes
        return total / odds.size, odds


class SoftmaxLoss:
    """One score for each class, for the labels ``y``: p = softmax(scores)."""

    def __init__(self, y: Labels, weights: Floats | None = None) -> None:
        self._true = y * len(y) + np.arange(len(y))  # each label's place in the flat scores
        self._weights = weights

    def __call__(self, scores: Floats) -> tuple[float, Floats]:
        """The mean cross-entropy, and its gradient with respect to the scores."""
        count = len(self._true)
        behind = scores - scores.max(axis=0)
        odds = np.exp(behind.clip(-SCORE_LIMIT, 0.0))
        totals = odds.sum(axis=0)
        losses = np.log(totals) - behind.take(self._true)
        odds /= totals * count
        odds.ravel()[self._true] -= 1 / count
        if self._weights is not None:
            losses *= self._weights
            odds *= self._weights
        return float(losses.sum()) / count, odds


class PerceptronLoss:
    """How far the predicted class's score is ahead of the true one's: zero where it is right.

    One step down its gradient on one point is the perceptron's rule, w ← w + η·(y − ŷ)·x.
    """

    def __init__(self, y: Labels) -> None:
        self._y = y

    def __call__(self, scores: Floats) -> tuple[float, Floats]:
        classes = np.arange(max(2, len(scores)))[-len(scores) :, None]
        errors = (classes == likeliest(scores)).astype(scores.dtype) - (classes == self._y)
        errors /= len(self._y)
        return abs(float(np.vdot(errors, scores))), errors

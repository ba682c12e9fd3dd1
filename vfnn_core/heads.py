"""From scores w·x̃ + b, shape (outputs, m), to probabilities and the cross-entropy."""

import numpy as np

from .arrays import Floats, Labels

SCORE_LIMIT = 40.0
"""Beyond ±40 a sigmoid is 0 or 1 to double precision."""


class Logistic:
    """Two classes, one score: p(class 1) = sigmoid(score)."""

    @staticmethod
    def targets(y: Labels, like: Floats) -> Floats:
        """The sign that turns a score into the evidence *against* the true class, (1, m)."""
        return (1 - 2 * y).astype(like.dtype)[None]

    @staticmethod
    def classes(scores: Floats) -> Labels:
        return (scores[0] > 0).astype(np.intp)

    @staticmethod
    def probabilities(scores: Floats) -> Floats:
        return np.exp(-np.logaddexp(0, np.vstack([scores, -scores])))

    @staticmethod
    def loss(scores: Floats, targets: Floats) -> tuple[float, Floats]:
        """The mean cross-entropy, and its gradient with respect to the scores."""
        against = scores * targets
        odds = np.exp(against.clip(-SCORE_LIMIT, SCORE_LIMIT))
        # log(1 + eᵘ) exceeds u, and equals it where u was clipped.
        loss = np.maximum(np.log1p(odds), against).sum()
        return float(loss) / odds.size, odds / (1 + odds) * targets / odds.size

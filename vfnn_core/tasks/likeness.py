"""How like the real points a generator's samples are. Points are rows."""

import numpy as np

from ..arrays import Floats

NEIGHBOURS = 5
COPY_RATIO = 3


def vote(samples: Floats, real: Floats) -> float:
    """How often most of a point's five nearest neighbours are of its own kind. 0.5 is chance."""
    points, kinds = np.vstack([samples, real]), np.arange(len(samples) + len(real)) < len(samples)
    squares = _squares(points, points)
    np.fill_diagonal(squares, np.inf)
    rows, votes = np.arange(len(points)), 0
    for _ in range(NEIGHBOURS):  # several times as fast as a partition of each row
        nearest = squares.argmin(axis=1)
        votes, squares[rows, nearest] = votes + (kinds[nearest] == kinds), np.inf
    return float(np.mean(2 * votes > NEIGHBOURS))


def copies(samples: Floats, training: Floats) -> np.ndarray:
    """Which are three times nearer to one training point than to the next. Twins count once."""
    squares = _squares(samples, np.unique(training, axis=0))
    rows, nearest = np.arange(len(samples)), squares.argmin(axis=1)
    least, squares[rows, nearest] = squares[rows, nearest], np.inf
    return COPY_RATIO**2 * least < squares.min(axis=1)


def _squares(these: Floats, those: Floats) -> Floats:
    """‖a − b‖² = [‖a‖², −2a, 1] · [1, b, ‖b‖²], for every two."""
    a, b = these.astype(float), those.astype(float)
    left = np.column_stack([np.vecdot(a, a), -2 * a, np.ones(len(a))])
    return left @ np.vstack([np.ones(len(b)), b.T, np.vecdot(b, b)])

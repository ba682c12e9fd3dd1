"""The exact minimum of mean (w·φ + b − y)² + λ‖w‖² + λ₁‖w‖₁. The bias has no penalty."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..arrays import Floats

_NEGLIGIBLE = 1e-13
"""A direction in which the features vary by less than this share of the most is only rounding."""


def solve(features: Floats, y: Floats, l2: float = 0, l1: float = 0) -> tuple[Floats, float]:
    """w and b, for the features (p, m). Of several best fits, it is the one with the shortest w."""
    [w] = lasso_path(features, y, [l1], l2) if l1 else ridge_path(features, y, [l2])
    return w, float(y.mean() - w @ features.mean(axis=1))


def ridge_path(features: Floats, y: Floats, strengths: Iterable[float]) -> Iterator[Floats]:
    """w for each λ. Where the features vary by s, it shrinks by s²/(s² + mλ)."""
    U, s, Vh = np.linalg.svd(_centred(features), full_matrices=False)
    real = s > _NEGLIGIBLE * s[0]
    U, s, projections = U[:, real], s[real], Vh[real] @ _centred(y)
    return (U @ (projections * s / (s * s + len(y) * l2)) for l2 in strengths)


def lasso_path(
    features: Floats, y: Floats, strengths: Iterable[float], l2: float = 0
) -> Iterator[Floats]:
    """w for each λ₁, which must fall.

    At the minimum, each feature in use has the correlation ±λ₁/2 with the errors, and no other has
    more. So as λ₁ falls, w moves in a straight line, until a feature joins or a weight reaches 0.
    """
    X = _centred(features)
    gram, pulls = X @ X.T / len(y) + l2 * np.eye(len(X)), X @ _centred(y) / len(y)
    w, level = np.zeros(len(X)), abs(pulls).max()
    used = np.arange(len(X)) == abs(pulls).argmax()
    turns = iter(range(20 * len(X) + 20))  # rounding must not make it go round for ever
    for l1 in strengths:
        while level > l1 / 2 and next(turns, None) is not None:
            correlations, direction = pulls - gram @ w, np.zeros_like(w)
            direction[used] = np.linalg.lstsq(gram[used][:, used], np.sign(correlations[used]))[0]
            falls = gram @ direction
            with np.errstate(all="ignore"):
                joins = [(level - sign * correlations) / (1 - sign * falls) for sign in (1, -1)]
                distances = np.where(used, -w / direction, joins)
            distances = np.where(distances > 1e-10 * level, distances, np.inf).min(axis=0)
            step = min(distances.min(), level - l1 / 2)
            w, level = w + step * direction, max(level - step, l1 / 2)
            if step == distances[turning := distances.argmin()]:
                w[turning], used[turning] = 0, not used[turning]
        yield w


def _centred(values: Floats) -> Floats:
    return values.astype(float) - values.mean(axis=-1, keepdims=True, dtype=float)

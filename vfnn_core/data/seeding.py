"""Chooses the rows that a model's centres start on."""

import numpy as np

from ..arrays import Floats


def counted(X: Floats, weights: Floats | None) -> tuple[Floats, Floats | None]:
    """Weights and repetition in one form: the distinct rows, sorted, and the total weight of each.

    Rows with neither stay as they are.
    """
    distinct, group = np.unique(X, axis=0, return_inverse=True)
    if weights is None and len(distinct) == len(X):
        return X, None
    return distinct, np.bincount(group, weights).astype(float)


def kmeans_plus_plus(
    X: Floats, count: int, draws: np.random.RandomState, weights: Floats | None = None
) -> list[int]:
    """Rows that lie far apart. Each is the best of a few, drawn by squared distance from the rest.

    The sums are scikit-learn's, in its order, so that ties fall the same way.
    """
    squares = np.einsum("ij,ij->i", X, X)
    weights = np.ones(len(X)) if weights is None else weights

    def distances(rows: Floats) -> Floats:
        return np.maximum(-2 * (X[rows] @ X.T) + squares[rows, None] + squares, 0)

    chosen = [int(draws.choice(len(X), p=weights / weights.sum()))]
    nearest = distances(np.array(chosen))[0]
    total = nearest @ weights
    for _ in range(count - 1):
        shares = draws.uniform(size=2 + int(np.log(count)))
        candidates = np.searchsorted((weights * nearest).cumsum(), shares * total)
        candidates = candidates.clip(max=len(X) - 1)
        after = np.minimum(nearest, distances(candidates))
        best = (totals := after @ weights[:, None]).argmin()
        nearest, total = after[best], totals[best]
        chosen.append(int(candidates[best]))
    return chosen

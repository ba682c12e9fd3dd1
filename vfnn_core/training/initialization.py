"""Where training starts."""

import numpy as np

from ..arrays import Floats
from ..data.streams import Stream, legacy
from ..model.layered import layers
from ..model.layout import Trainable
from ..model.vfnn import Model


def initial_parameters(
    model: Trainable,
    X: Floats,
    seed: int,
    init_scale: float = 1.0,
    row_weights: Floats | None = None,
    *,
    as_given: bool = False,
) -> Floats:
    """Flat parameters for the rows ``X`` (m, n). What is not set here starts at zero.

    The centres are drawn from the ``counted`` rows, or from the rows ``as_given``. Links and saved
    runs name the second draw by its seed, so it must never change.
    """
    parameters = model.unpack(np.zeros(model.n_parameters, X.dtype))
    rng = Stream.WEIGHTS.generator(seed)
    if isinstance(model, Model):  # centres spread over the data, no field yet, and a random line
        rows = (X, row_weights) if as_given else counted(X, row_weights)
        parameters.centers[:] = _spread_centers(model, *rows, Stream.CENTERS.generator(seed))
        w = rng.standard_normal(parameters.weights.shape)
        parameters.weights[:] = init_scale * w / np.linalg.norm(w, axis=1)[:, None]
        return parameters.flat
    for weights, _ in layers(parameters):  # a variance of 1/inputs keeps a signal's size
        weights[:] = rng.normal(scale=weights.shape[1] ** -0.5, size=weights.shape)
    for _, biases in layers(parameters)[:-1]:  # or every hidden unit's line would pass the origin
        biases[:] = rng.normal(scale=0.5, size=biases.shape)
    return parameters.flat


def counted(X: Floats, weights: Floats | None) -> tuple[Floats, Floats | None]:
    """Weights and repetition in one form: the distinct rows, sorted, and the total weight of each.

    Rows with neither stay as they are.
    """
    distinct, group = np.unique(X, axis=0, return_inverse=True)
    if weights is None and len(distinct) == len(X):
        return X, None
    return distinct, np.bincount(group, weights).astype(float)


def _spread_centers(
    model: Model, X: Floats, weights: Floats | None, rng: np.random.Generator
) -> Floats:
    count = min(model.n_gaussians, len(X))
    centers = X[kmeans_plus_plus(X.astype(np.float64), count, legacy(rng), weights)]
    # With more gaussians than points, the rest start beside a point: twins would never part.
    spare = rng.choice(X, model.n_gaussians - count)
    nudge = rng.normal(scale=0.25 / np.sqrt(model.gamma * model.n_dims), size=spare.shape)
    return np.vstack([centers, spare + nudge])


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

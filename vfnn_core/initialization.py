"""Where training starts: centres spread over the data, no field yet, and a random line."""

import warnings

import numpy as np
from sklearn.cluster import kmeans_plusplus
from sklearn.metrics import pairwise_distances_argmin_min

from .arrays import Floats
from .model import Model
from .streams import Stream, legacy_seed


def initial_parameters(model: Model, X: Floats, seed: int, init_scale: float) -> Floats:
    """Flat parameters for the rows ``X`` (m, n): μ by k-means++, V = 0, ‖w‖ = init_scale, b = 0."""
    parameters = model.unpack(np.zeros(model.n_parameters, X.dtype))
    parameters.centers[:] = _spread_centers(model, X, Stream.CENTERS.generator(seed))
    directions = Stream.WEIGHTS.generator(seed).standard_normal(parameters.weights.shape)
    parameters.weights[:] = init_scale * directions / np.linalg.norm(directions, axis=1)[:, None]
    return parameters.flat


def warn_if_unreached(model: Model, X: Floats, parameters: Floats) -> None:
    """Tells whoever called the estimator if its gaussians are too narrow for the rows ``X``."""
    _, distances = pairwise_distances_argmin_min(X, model.unpack(parameters).centers)
    # A centre starts on a row, and reaching that row alone says nothing about new ones.
    others = np.sort(distances)[model.n_gaussians :]
    share = np.mean(np.exp(-model.gamma * others**2) < 1e-3) if len(others) else 0
    if share > 0.5:
        warnings.warn(
            f"With gamma={model.gamma}, {share:.0%} of the points are out of every gaussian's "
            'reach, so the field cannot move them. Standardise X, or use gamma="scale".',
            stacklevel=5,
        )


def _spread_centers(model: Model, X: Floats, rng: np.random.Generator) -> Floats:
    count = min(model.n_gaussians, len(X))
    centers, _ = kmeans_plusplus(X.astype(np.float64), count, random_state=legacy_seed(rng))
    # With more gaussians than points, the rest start beside a point: twins would never part.
    spare = rng.choice(X, model.n_gaussians - count)
    nudge = rng.normal(scale=0.25 / np.sqrt(model.gamma * model.n_dims), size=spare.shape)
    return np.vstack([centers, spare + nudge])

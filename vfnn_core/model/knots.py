"""Vectors that change in flow time: they are given at T evenly spaced times, the knots.

``vectors`` is (T, S, k), or (S, k) for a steady field.
"""

from functools import lru_cache

import numpy as np

from ..arrays import Floats


def shares_at(times: Floats, n_knots: int) -> Floats:
    """Each knot's share at each time, (T, m): 1 at its own time, and 0 at its neighbours'."""
    knots = np.arange(n_knots, dtype=times.dtype)[:, None]
    return np.maximum(0, 1 - abs(times * (n_knots - 1) - knots))


@lru_cache(maxsize=1024)
def knot_shares(t: float, n_knots: int, dtype: np.dtype[np.floating]) -> Floats:
    return shares_at(np.array([t]), n_knots)[:, 0].astype(dtype)


def at_time(vectors: Floats, t: float) -> Floats:
    """V(t), (S, k)."""
    if vectors.ndim == 2:
        return vectors
    shares = knot_shares(t, len(vectors), vectors.dtype)
    return shares.dot(vectors.reshape(len(vectors), -1)).reshape(vectors.shape[1:])


def at_time_backward(vectors: Floats, t: float, d_now: Floats) -> Floats:
    """From ∂L/∂V(t) to the gradient for ``vectors``."""
    if vectors.ndim == 2:
        return d_now
    return np.multiply.outer(knot_shares(t, len(vectors), vectors.dtype), d_now)


def sum_over_knots(values: Floats) -> Floats:
    return values if values.ndim == 2 else values.sum(axis=0)

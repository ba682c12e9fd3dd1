"""The field's arrays, and how BLAS fills them fastest. Nothing here changes what is computed."""

import math
from typing import Any

import numpy as np

from ..arrays import Floats

KEPT_BYTES = 16_000_000
"""If the gaussians of a whole pass would take more, its backward pass works them out again."""
LARGE = 40_000
"""From this many gaussians × points on, the arithmetic costs more than the calls to NumPy."""


class Buffers:
    """Room for S gaussians at points like ``x``, (n, m), for so many ``calls`` of the field."""

    def __init__(self, n_gaussians: int, x: Floats, calls: int) -> None:
        n, m = x.shape
        self.ones, self.minus_halves = np.ones(m, x.dtype), np.full(n, -0.5, x.dtype)
        self.center_terms = np.ones((n + 2, n_gaussians), x.dtype)
        self.point_terms = np.ones((n + 2, m), x.dtype)
        self.scratch = _aligned((n_gaussians, m), x.dtype)
        self.overwritten = calls > 1 and calls * self.scratch.nbytes > KEPT_BYTES
        """Whether the calls share one array."""
        count = 1 if self.overwritten else calls
        self.gaussians = [_aligned((n_gaussians, m), x.dtype) for _ in range(count)]
        # dot is the cheaper call, but it clears its output first.
        self.product: Any = np.ndarray.dot if self.scratch.size < LARGE else np.matmul


def sum_over_points(matrix: Floats, rows: Floats) -> Floats:
    """matrix @ rows.T. A large matrix takes a few rows twice as fast one at a time."""
    if matrix.size < LARGE or len(rows) > 3:
        return matrix.dot(rows.T)
    return (matrix @ rows[:, :, None])[:, :, 0].T


def sum_over_gaussians(rows: Floats, matrix: Floats) -> Floats:
    """rows @ matrix, likewise."""
    if matrix.size < LARGE or len(rows) > 3:
        return rows.dot(matrix)
    return (rows[:, None] @ matrix)[:, 0]


def least(values: Floats) -> float:
    """values.min(), in a third of the time."""
    return values.item(values.argmin())


def _aligned(shape: tuple[int, int], dtype: np.dtype[np.floating]) -> Floats:
    """It starts on a cache line, so that no vector load straddles two."""
    size = math.prod(shape) * dtype.itemsize
    raw = np.empty(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)

"""The usual network made faster still: steady pushes, Euler's steps and two classes.

One score needs only one component of the last step, since w·(x + h·K(x)) = w·x + Σᵢ h·(w·Vᵢ)·Gᵢ(x).
So that step is fused with the head, and its K is never formed. A test holds it to ``Network``.
"""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy import add, multiply
from numpy.typing import DTypeLike

from ..arrays import Floats
from .layout import Parameters
from .replay import Replay
from .tuned_gaussians import Columns, Gaussians, weighted_sums
from .tuned_network import TunedNetwork

if TYPE_CHECKING:
    from .vfnn import Model

dot = np.ndarray.dot


class TunedEuler(TunedNetwork):
    def __init__(self, model: "Model", n_points: int, dtype: DTypeLike, trainable: bool) -> None:
        super().__init__(model, n_points, dtype, trainable)
        self._gaussians = Gaussians(model, n_points, self._tape_length, dtype)
        self._tape = tape = self._gaussians.tape
        if not trainable:  # the data is kept, and later steps overwrite one another
            self._tape = tape + [Columns(model.n_dims, tape[0].gaussians)] * (model.n_steps - 1)
        self._parameters = model.unpack(np.empty(model.n_parameters, dtype))
        self._d_scores, self._h = np.empty((1, n_points), dtype), np.array(model.step_size, dtype)
        self._spare = np.empty((model.n_dims, n_points), dtype)
        self._forward, self._backward = Replay(), Replay()

    def scores(self, parameters: Parameters, x: Floats) -> Floats:
        self._parameters.flat[...] = parameters.flat
        self._tape[0].take(x)
        if not self._forward.repeat():
            self._go_forward(self._forward)
        return self._scores

    def gradient(self, parameters: Parameters, d_scores: Floats) -> Parameters:
        self._d_scores[...] = d_scores
        if not self._backward.repeat():
            self._go_backward(self._backward)
        return self._gradient

    def _go_forward(self, do: Replay) -> None:
        p, gaussians, spare, last = self._parameters, self._gaussians, self._spare, self._tape[-1]
        do(gaussians.load, p.centers)
        for here, after in pairwise(self._tape):
            field = do(dot, p.vectors.T, do(gaussians.at, here), spare)
            x = do(add, here.x, do(multiply, self._h, field, spare), after.x)
            do(dot, after.ones, do(multiply, x, x, spare), after.squares)
        self._direction = do.new(multiply, self._h, p.weights)
        self._lengths = do.new(dot, p.vectors, self._direction.T)
        self._scores = scores = do.new(dot, self._lengths.T, do(gaussians.at, last))
        do(add, scores, do.new(dot, p.weights, last.x), scores)
        do(add, scores, p.bias.reshape(()), scores)

    def _go_backward(self, do: Replay) -> None:
        p, gradient, gaussians = self._parameters, self._gradient, self._gaussians
        d_scores, spare, (*earlier, last) = self._d_scores, self._spare, self._tape
        # In the last step, ∂L/∂exponent is G scaled by row and by column. The scales can move onto
        # the small matrices, so nothing of shape (S, m) is written.
        moments = _sums(do, last.gaussians, do.new(multiply, last.one_and_x, d_scores))
        d_rows, d_lengths = do.new(multiply, self._lengths, moments), moments[:, :1]
        do(dot, d_lengths, self._direction, gradient.vectors)
        through_field = do.new(multiply, self._h, do.new(dot, d_lengths.T, p.vectors))
        do(add, do.new(dot, d_scores, last.x.T), through_field, gradient.weights)
        do(dot, d_scores, self._ones, gradient.bias)
        if earlier:
            slopes = do.new(multiply, self._lengths, gaussians.slopes)
            d_columns = do.new(dot, slopes.T, last.gaussians)
            d_x = do.new(multiply, _for_x(do, last, d_columns, spare), d_scores)
            do(add, d_x, do(dot, p.weights.T, d_scores, spare), d_x)
        for here in reversed(earlier):
            G = do(gaussians.at, here) if gaussians.forgets else here.gaussians
            d_field = do(multiply, self._h, d_x, spare)
            do(add, gradient.vectors, _sums(do, G, d_field), gradient.vectors)
            d_exponent = do(gaussians.product, p.vectors, d_field, gaussians.scratch)
            do(multiply, d_exponent, G, d_exponent)
            do(add, d_rows, _sums(do, d_exponent, here.one_and_x), d_rows)
            if here is not earlier[0]:  # nobody needs the gradient for the data
                do(dot, gaussians.slopes.T, d_exponent, d_columns)
                do(add, d_x, _for_x(do, here, d_columns, spare), d_x)
        do(gaussians.gradient, d_rows, gradient.centers)


def _for_x(do: Replay, columns: Columns, d_columns: Floats, d_x: Floats) -> Floats:
    """From the gradient for [x, ‖x‖²] to the gradient for x."""
    d_squares = d_columns[-1]
    do(multiply, columns.x, do(add, d_squares, d_squares, d_squares), d_x)
    do(add, d_x, d_columns[:-1], d_x)
    return d_x


def _sums(do: Replay, matrix: Floats, weights: Floats) -> Floats:
    """``weighted_sums``. Replaying its one call directly spares a twentieth of the page's epoch."""
    if len(weights) <= 3:
        return do.new(np.matmul, matrix, weights[..., None])[..., 0].T
    return do.new(weighted_sums, matrix, weights)

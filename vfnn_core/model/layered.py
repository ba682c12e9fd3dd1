"""The models that came before: the perceptron, logistic regression and the multilayer perceptron.

They are one family: features, then hidden layers, then a linear head. Points are columns.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander

from ..arrays import Floats, Loss
from ..data.streams import Stream
from .base import Model
from .layout import Block, Layout, Parameters

FEATURE_UNIT = 2.0
"""Polynomial features are powers of x/2, which keeps high powers of the page's data moderate."""
STRETCH = 2.2
"""It gives inputs from −1 to 1 the spread of the page's data. Legendre's polynomials undo it."""


class Activation(NamedTuple):
    forward: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    """The derivative, in terms of the output."""


ACTIVATIONS = {
    "tanh": Activation(np.tanh, lambda a: 1 - a * a),
    "sigmoid": Activation(lambda z: 0.5 + 0.5 * np.tanh(z / 2), lambda a: a * (1 - a)),
    "relu": Activation(lambda z: np.maximum(z, 0), np.sign),
    "linear": Activation(lambda z: z, np.ones_like),
}


FEATURES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "x": lambda x, _: x,
    "y": lambda _, y: y,
    "xx": lambda x, _: x * x,
    "yy": lambda _, y: y * y,
    "xy": lambda x, y: x * y,
    "sinx": lambda x, _: np.sin(x),
    "siny": lambda _, y: np.sin(y),
}
"""What a network of the plane can be given in place of the bare coordinates."""


def polynomial_features(x: Floats, degree: int) -> Floats:
    """x, y, x², xy, y², x³, … for points of the plane. Degree 1 is the points as they are."""
    if degree == 1:
        return x
    across, up = np.cumprod(np.repeat(x[:, None] / FEATURE_UNIT, degree, axis=1), axis=1)
    rows = []
    for total in range(1, degree + 1):
        mixed = (across[total - k - 1] * up[k - 1] for k in range(1, total))
        rows += [across[total - 1], *mixed, up[total - 1]]
    return np.array(rows)


@dataclass(frozen=True)
class LayeredModel(Model):
    n_outputs: int = 1
    degree: int = 1
    hidden: tuple[int, ...] = ()
    """The width of each hidden layer."""
    activation: str = "tanh"
    n_dims: int = 2
    features: tuple[str, ...] = ()
    """Names in ``FEATURES``. Without any, the inputs are the polynomial's."""
    extra_dims: int = 0
    """1 for data with one input, whose points come as (x, 0)."""
    residual: bool = False
    """A hidden layer that is as wide as the one before adds its input to its output."""

    @property
    def n_features(self) -> int:
        return self.n_dims - self.extra_dims

    def inputs(self, x: Floats) -> Floats:
        """What the first layer is given, (features, m)."""
        if self.features:
            return np.array([FEATURES[name](*x) for name in self.features])
        if self.extra_dims:
            return legvander(x[0] / STRETCH, self.degree).T[1:]
        return polynomial_features(x, self.degree)

    @property
    def widths(self) -> list[int]:
        """Of every layer, from the features to the outputs."""
        powers = self.n_dims if self.degree == 1 else self.degree * (self.degree + 3) // 2
        powers = self.degree if self.extra_dims else powers
        return [len(self.features) or powers, *self.hidden, self.n_outputs]

    @cached_property
    def layout(self) -> Layout:
        layout = {}
        for k, (inputs, outputs) in enumerate(pairwise(self.widths)):
            layout[f"weights{k}"] = Block((outputs, inputs), penalised=True)
            layout[f"biases{k}"] = Block((outputs,))
        return layout

    def start(
        self, X: Floats, seed: int, scale: float = 1.0, weights: Floats | None = None
    ) -> Floats:
        parameters = self.unpack(np.zeros(self.n_parameters, X.dtype))
        rng = Stream.WEIGHTS.generator(seed)
        for W, _ in layers(parameters):  # a variance of 1/inputs keeps a signal's size
            W[:] = rng.normal(scale=W.shape[1] ** -0.5, size=W.shape)
        for _, b in layers(parameters)[:-1]:  # or every hidden unit's line would pass the origin
            b[:] = rng.normal(scale=0.5, size=b.shape)
        return scale * parameters.flat

    def units(self, parameters: Parameters) -> list[Floats]:
        """The hidden units or, where there are none, the features."""
        return [weights.T for weights in parameters.penalised[1:] or parameters.penalised]

    def network(self) -> "LayeredNetwork":
        return LayeredNetwork(self)

    @property
    def cost(self) -> int:
        return sum(self.widths) + self.n_parameters // 32  # a matrix product is that much quicker

    @property
    def calls(self) -> int:
        return len(self.hidden) + 1

    def describe(self) -> dict[str, Any]:
        layered = {"sizes": self.widths, "degree": self.degree, "activation": self.activation}
        features = {"features": ",".join(self.features)} if self.features else {}
        return super().describe() | features | layered


def layers(parameters: Parameters) -> list[tuple[Floats, Floats]]:
    """Each layer's weights and biases."""
    return list(zip(parameters.blocks[::2], parameters.blocks[1::2], strict=True))


class LayeredNetwork:
    def __init__(self, model: LayeredModel) -> None:
        self._model = model
        self._activation = ACTIVATIONS[model.activation]

    def _forward(self, parameters: Parameters, x: Floats) -> tuple[list[Floats], list[Floats]]:
        """The features, each hidden layer's values and the outputs; and what each activation gave.

        Each is (width, m).
        """
        values, activated = [self._model.inputs(x)], []
        *hidden, (weights, biases) = layers(parameters)
        for W, b in hidden:
            activated.append(a := self._activation.forward(W @ values[-1] + b[:, None]))
            values.append(values[-1] + a if self._skips(W) else a)
        return [*values, weights @ values[-1] + biases[:, None]], activated

    def _skips(self, weights: Floats) -> bool:
        return self._model.residual and weights.shape[0] == weights.shape[1]

    def activations(self, parameters: Parameters, x: Floats) -> list[Floats]:
        return self._forward(parameters, x)[0]

    def outputs(self, parameters: Parameters, x: Floats) -> Floats:
        return self.activations(parameters, x)[-1]

    def _backward(
        self, parameters: Parameters, x: Floats, loss: Loss
    ) -> tuple[float, list[tuple[Floats, Floats]]]:
        """The loss, and for each layer its input and the gradient for its weighted sums."""
        (*inputs, outputs), activated = self._forward(parameters, x)
        value, d_z = loss(outputs)
        d_sums = [d_z]
        skipping: Any = 0
        for k in range(len(activated), 0, -1):
            d_input = parameters.penalised[k].T @ d_sums[-1] + skipping
            d_sums.append(d_input * self._activation.slope(activated[k - 1]))
            skipping = d_input if self._skips(parameters.penalised[k - 1]) else 0
        return value, list(zip(inputs, reversed(d_sums), strict=True))

    def backpropagate(
        self, parameters: Parameters, x: Floats, loss: Loss, gradient: Parameters
    ) -> float:
        value, passed = self._backward(parameters, x, loss)
        for (d_weights, d_biases), (a, d_z) in zip(layers(gradient), passed, strict=True):
            d_weights[:], d_biases[:] = d_z @ a.T, d_z.sum(axis=1)
        return value

    def gradient_sizes(self, parameters: Parameters, x: Floats, loss: Loss) -> list[float]:
        """For each layer's weights. One point's gradient is m·d_z·aᵀ, whose length is a product."""
        _, passed = self._backward(parameters, x, loss)
        squares = ([np.square(each, dtype=float).sum(axis=0) for each in pair] for pair in passed)
        return [float(np.sqrt(x.shape[1] * (a * d_z).sum())) for a, d_z in squares]

"""The models that came before: the perceptron, logistic regression and the multilayer perceptron.

They are one family: features, then hidden layers, then a linear head. Points are columns.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ..arrays import Floats, Labels
from .heads import Loss, PerceptronLoss
from .layout import Block, Layout, Parameters, Trainable

FEATURE_UNIT = 2.0
"""Polynomial features are powers of x/2, which keeps high powers of the page's data moderate."""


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
class LayeredModel(Trainable):
    n_classes: int = 2
    degree: int = 1
    hidden: tuple[int, ...] = ()
    """The width of each hidden layer."""
    activation: str = "tanh"
    perceptron: bool = False
    """Learn by the perceptron's rule instead of the cross-entropy's gradient."""
    n_dims: int = 2

    @property
    def sizes(self) -> list[int]:
        features = self.n_dims if self.degree == 1 else self.degree * (self.degree + 3) // 2
        return [features, *self.hidden, self.n_outputs]

    @cached_property
    def layout(self) -> Layout:
        layout = {}
        for k, (inputs, outputs) in enumerate(pairwise(self.sizes)):
            layout[f"weights{k}"] = Block((outputs, inputs), penalised=True)
            layout[f"biases{k}"] = Block((outputs,))
        return layout

    def lengths(self, penalised: Floats) -> Floats:
        return abs(penalised)

    def units(self, parameters: Parameters) -> list[Floats]:
        """The hidden units or, where there are none, the features."""
        return [weights.T for weights in parameters.penalised[1:] or parameters.penalised]

    def loss(self, y: Labels, dtype: DTypeLike, weights: Floats | None = None) -> Loss:
        return PerceptronLoss(y) if self.perceptron else super().loss(y, dtype, weights)

    def network(self, *_: object, trainable: bool = False) -> "LayeredNetwork":
        return LayeredNetwork(self)


def layers(parameters: Parameters) -> list[tuple[Floats, Floats]]:
    """Each layer's weights and biases."""
    return list(zip(parameters.blocks[::2], parameters.blocks[1::2], strict=True))


class LayeredNetwork:
    def __init__(self, model: LayeredModel) -> None:
        self._model = model
        self._activation = ACTIVATIONS[model.activation]

    def scores(self, parameters: Parameters, x: Floats) -> Floats:
        """The last layer's W·a + b, (outputs, m)."""
        self._inputs = [polynomial_features(x, self._model.degree)]
        *hidden, (weights, biases) = layers(parameters)
        for W, b in hidden:
            self._inputs.append(self._activation.forward(W @ self._inputs[-1] + b[:, None]))
        return weights @ self._inputs[-1] + biases[:, None]

    def gradient(self, parameters: Parameters, d_z: Floats) -> Parameters:
        """Backpropagation, from ∂L/∂scores for the latest ``scores``."""
        gradient = self._model.unpack(np.empty_like(parameters.flat))
        for k, (d_weights, d_biases) in reversed(list(enumerate(layers(gradient)))):
            d_weights[:], d_biases[:] = d_z @ self._inputs[k].T, d_z.sum(axis=1)
            if k:
                d_z = (layers(parameters)[k][0].T @ d_z) * self._activation.slope(self._inputs[k])
        return gradient

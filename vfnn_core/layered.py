"""The models that came before: the perceptron, logistic regression and the multilayer perceptron.

They are one family: features, then hidden layers, then a linear head. Points are columns.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from .arrays import Floats, Labels
from .heads import Loss, PerceptronLoss, cross_entropy
from .streams import Stream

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


class Layers(NamedTuple):
    """Views into one flat array: each layer's weights (outputs, inputs), then its biases."""

    flat: Floats
    weights: list[Floats]
    biases: list[Floats]

    @property
    def penalised_size(self) -> float:
        return float(sum(np.square(each).sum() for each in self.weights))


@dataclass(frozen=True)
class LayeredModel:
    n_classes: int = 2
    degree: int = 1
    hidden: tuple[int, ...] = ()
    """The width of each hidden layer."""
    activation: str = "tanh"
    perceptron: bool = False
    """Learn by the perceptron's rule instead of the cross-entropy's gradient."""

    @property
    def sizes(self) -> list[int]:
        features = self.degree * (self.degree + 3) // 2
        return [features, *self.hidden, 1 if self.n_classes == 2 else self.n_classes]

    @property
    def n_parameters(self) -> int:
        return sum((inputs + 1) * outputs for inputs, outputs in pairwise(self.sizes))

    def loss(self, y: Labels, dtype: DTypeLike) -> Loss:
        return PerceptronLoss(y) if self.perceptron else cross_entropy(self.n_classes, y, dtype)

    def network(self, *_: object, trainable: bool = False) -> "LayeredNetwork":
        return LayeredNetwork(self)

    def unpack(self, state: Floats) -> Layers:
        layers, start = Layers(state[: self.n_parameters], [], []), 0
        for inputs, outputs in pairwise(self.sizes):
            end = start + inputs * outputs
            layers.weights.append(state[start:end].reshape(outputs, inputs))
            layers.biases.append(state[end : end + outputs])
            start = end + outputs
        return layers

    def initial_parameters(self, seed: int, dtype: DTypeLike) -> Floats:
        """Weights of variance 1/inputs, which keeps a signal's size from layer to layer."""
        rng, layers = (
            Stream.WEIGHTS.generator(seed),
            self.unpack(np.zeros(self.n_parameters, dtype)),
        )
        for weights in layers.weights:
            weights[:] = rng.normal(scale=weights.shape[1] ** -0.5, size=weights.shape)
        for biases in layers.biases[:-1]:  # or every hidden unit's line would pass the origin
            biases[:] = rng.normal(scale=0.5, size=biases.shape)
        return layers.flat


class LayeredNetwork:
    def __init__(self, model: LayeredModel) -> None:
        self._model = model
        self._activation = ACTIVATIONS[model.activation]

    def scores(self, layers: Layers, x: Floats) -> Floats:
        """The last layer's W·a + b, (outputs, m)."""
        self._inputs = [polynomial_features(x, self._model.degree)]
        *hidden, (weights, biases) = zip(layers.weights, layers.biases, strict=True)
        for W, b in hidden:
            self._inputs.append(self._activation.forward(W @ self._inputs[-1] + b[:, None]))
        return weights @ self._inputs[-1] + biases[:, None]

    def loss_and_gradient(
        self, layers: Layers, x: Floats, loss: Loss, l2: float
    ) -> tuple[float, Floats]:
        """Backpropagation: the mean loss, and the flat gradient of it plus λ·Σ weights²."""
        value, d_z = loss(self.scores(layers, x))
        gradient = self._model.unpack(np.empty_like(layers.flat))
        for k in reversed(range(len(layers.weights))):
            gradient.weights[k][:] = d_z @ self._inputs[k].T + 2 * l2 * layers.weights[k]
            gradient.biases[k][:] = d_z.sum(axis=1)
            if k:
                d_z = (layers.weights[k].T @ d_z) * self._activation.slope(self._inputs[k])
        return value, gradient.flat

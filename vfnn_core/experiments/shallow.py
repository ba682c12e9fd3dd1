"""The shallow network of the comparison: one hidden layer of ReLUs, trained by Adam.

It is scikit-learn's ``MLPClassifier`` at its defaults, less the early stop, and a test holds it to
that. That class itself cannot give up its optimiser's state as a checkpoint.
"""

import math

import numpy as np

from ..arrays import Floats
from ..data.streams import Stream
from ..model.layered import LayeredModel, layers
from ..tasks.classification import Classification
from ..training.loop import Recipe
from ..training.regularizers import L2, Update
from .data import Split
from .networks import TableFit

RATE, BATCH_SIZE, PENALTY = 0.001, 200, 1e-4


def shallow_model(hidden: int, n_features: int, n_outputs: int) -> LayeredModel:
    return LayeredModel(n_outputs, hidden=(hidden,), activation="relu", n_dims=n_features)


def hidden_units(n_parameters: int, n_features: int, n_outputs: int) -> int:
    """As many as bring the network nearest to so many parameters."""
    return max(1, round((n_parameters - n_outputs) / (n_features + 1 + n_outputs)))


class _BatchL2(L2):
    """scikit-learn halves its penalty, and divides it by the size of the batch."""

    def before_gradient(self, update: Update) -> None:
        self.strength = PENALTY / (2 * update.x.shape[1])


class ShallowFit(TableFit):
    def __init__(self, split: Split, hidden: int, epochs: int, seed: int) -> None:
        task = Classification(split.n_classes)
        model = shallow_model(hidden, split.X.shape[1], task.n_outputs)
        recipe = Recipe(task, RATE, BATCH_SIZE, seed, "adam", [_BatchL2(PENALTY)], math.inf)
        super().__init__(model, recipe, split, epochs)

    def first_state(self) -> Floats:
        state = np.zeros(self.state_size, np.float32)
        rng = Stream.WEIGHTS.generator(self.recipe.seed)
        for weights, biases in layers(self.model.unpack(state)):
            bound = np.sqrt(6 / sum(weights.shape))  # Glorot's
            weights[:] = rng.uniform(-bound, bound, weights.shape)
            biases[:] = rng.uniform(-bound, bound, biases.shape)
        return state

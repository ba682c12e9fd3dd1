"""The shallow network of the comparison: one hidden layer of ReLUs, trained by Adam.

It is scikit-learn's ``MLPClassifier`` at its defaults, less the early stop, and a test holds it to
that. It is written out because that class cannot give up its optimiser's state as a checkpoint.
"""

from collections.abc import Iterable

import numpy as np

from ..arrays import Floats
from ..heads import LogisticLoss, SoftmaxLoss, probabilities
from ..optimizers import OPTIMIZERS
from ..streams import Stream
from ..training import Checkpoint
from .data import Split
from .jobs import Fit, Result
from .scores import score

RATE, BATCH_SIZE, PENALTY = 0.001, 200, 1e-4
_ADAM = OPTIMIZERS["adam"]


def shallow_size(hidden: int, n_features: int, n_outputs: int) -> int:
    return hidden * (n_features + 1) + n_outputs * (hidden + 1)


def hidden_units(n_parameters: int, n_features: int, n_outputs: int) -> int:
    """As many as bring the network nearest to so many parameters."""
    return max(1, round((n_parameters - n_outputs) / (n_features + 1 + n_outputs)))


class ShallowFit(Fit):
    def __init__(self, split: Split, hidden: int, epochs: int, seed: int) -> None:
        self._split, self._hidden, self._seed, self.epochs = split, hidden, seed, epochs
        self._inputs = split.X.shape[1]
        self._outputs = 1 if split.n_classes == 2 else split.n_classes
        self._size = shallow_size(hidden, self._inputs, self._outputs)
        self.state_size = self._size + _ADAM.memory_size(self._size)

    def layers(self, flat: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """Views of W₁ (hidden, n), W₂ (outputs, hidden), b₁ and b₂."""
        hidden, outputs = self._hidden, self._outputs
        sizes = [hidden * self._inputs, outputs * hidden, hidden, outputs]
        w1, w2, b1, b2, _ = np.split(flat, np.cumsum(sizes))
        return w1.reshape(hidden, -1), w2.reshape(outputs, -1), b1, b2

    def first_state(self) -> Floats:
        state, rng = np.zeros(self.state_size, np.float32), Stream.WEIGHTS.generator(self._seed)
        w1, w2, b1, b2 = self.layers(state)
        for weights, bias in ((w1, b1), (w2, b2)):
            bound = np.sqrt(6 / sum(weights.shape))  # Glorot's
            weights[:] = rng.uniform(-bound, bound, weights.shape)
            bias[:] = rng.uniform(-bound, bound, bias.shape)
        return state

    def train(self, start: Checkpoint, epochs: Iterable[int]) -> Floats:
        state, gradient = start.state.copy(), np.empty(self._size, np.float32)
        (w1, w2, b1, b2), (d_w1, d_w2, d_b1, d_b2) = self.layers(state), self.layers(gradient)
        flat, memory = np.split(state, [self._size])
        n_weights, rate = w1.size + w2.size, np.asarray(RATE, np.float32)
        for epoch in epochs:
            for X, y in self._batches(epoch):
                hidden = w1.dot(X.T)
                hidden += b1[:, None]
                active = hidden > 0
                hidden *= active
                loss = LogisticLoss(y, np.float32) if self._outputs == 1 else SoftmaxLoss(y)
                _, d_scores = loss(w2.dot(hidden) + b2[:, None])

                d_hidden = w2.T.dot(d_scores)
                d_hidden *= active
                d_scores.dot(hidden.T, out=d_w2)
                d_scores.sum(axis=1, out=d_b2)
                d_hidden.dot(X, out=d_w1)
                d_hidden.sum(axis=1, out=d_b1)
                gradient[:n_weights] += PENALTY / len(y) * flat[:n_weights]
                _ADAM.update(flat, gradient, rate, memory)
        return state

    def predict_proba(self, state: Floats, X: Floats) -> Floats:
        w1, w2, b1, b2 = self.layers(state.astype(np.float64))
        return probabilities((np.maximum(X @ w1.T + b1, 0) @ w2.T + b2).T).T

    def measure(self, state: Floats) -> Result:
        return score(self.predict_proba(state, self._split.X_test), self._split.y_test)

    def _batches(self, epoch: int) -> list[tuple[Floats, Floats]]:
        X, y = self._split.X, self._split.y
        if len(y) > BATCH_SIZE:
            order = Stream.BATCH_ORDER.generator(self._seed, epoch).permutation(len(y))
            X, y = X.take(order, axis=0), y[order]
        starts = range(0, len(y), BATCH_SIZE)
        return [(X[at : at + BATCH_SIZE], y[at : at + BATCH_SIZE]) for at in starts]

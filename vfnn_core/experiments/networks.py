"""Vector field networks as fits that can pause. ``Trainer`` does the training."""

from collections.abc import Iterable

import numpy as np

from ..arrays import Floats, Labels
from ..estimator import VFNNClassifier
from ..heads import probabilities
from ..initialization import initial_parameters
from ..model import Model, Network
from ..scaling import Extent, automatic_rates
from ..training import Checkpoint, Recipe, Trainer
from .data import Split, Table
from .jobs import Fit, Result
from .scores import score

DEFAULTS = VFNNClassifier()


def dissertation_model(gaussians: int, n_dims: int, n_classes: int = 2) -> Model:
    """One Euler step of size 1 through gaussians of unit width."""
    return Model(gaussians, n_dims, n_steps=1, step_size=1.0, gamma=1.0, n_classes=n_classes)


class NetworkFit(Fit):
    """Plain gradient descent on the rows ``X``. A subclass says what is measured."""

    def __init__(
        self, model: Model, recipe: Recipe, X: Floats, y: Labels, epochs: int, scale: float = 1.0
    ) -> None:
        self.model, self.recipe, self.epochs = model, recipe, epochs
        self.X, self.y = X.astype(np.float32, copy=False), y
        self.state_size = model.n_parameters
        self._init_scale = scale

    def first_state(self) -> Floats:
        """The parameters, then zeros where a subclass keeps its notes."""
        parameters = initial_parameters(self.model, self.X, self.recipe.seed, self._init_scale)
        return np.pad(parameters, (0, self.state_size - len(parameters)))

    def trainer(self, start: Checkpoint) -> Trainer:
        own = Checkpoint(start.epoch, start.state[: self.model.n_parameters])
        return Trainer(self.model, self.recipe, self.X, self.y, own)

    def train(self, start: Checkpoint, epochs: Iterable[int]) -> Floats:
        trainer = self.trainer(start)
        for _ in epochs:
            trainer.run_epoch()
        return trainer.checkpoint.state

    def predict_proba(self, state: Floats, X: Floats) -> Floats:
        network = Network(self.model, len(X), state.dtype)
        scores = network.scores(self.model.unpack(state), np.ascontiguousarray(X.T, state.dtype))
        return probabilities(scores.astype(np.float64)).T


class TableFit(NetworkFit):
    """Scored on a table's held-out part."""

    def __init__(
        self, model: Model, recipe: Recipe, split: Split, epochs: int, scale: float = 1.0
    ) -> None:
        super().__init__(model, recipe, split.X, split.y, epochs, scale)
        self._split = split

    def measure(self, state: Floats) -> Result:
        return score(self.predict_proba(state, self._split.X_test), self._split.y_test)


def as_in_dissertation(
    table: Table, seed: int, gaussians: int, batch_size: int, rate: float, epochs: int
) -> Fit:
    """It names no scaling. Columns go to [0, 1], where unit-width gaussians reach the points."""
    split = table.split(seed, "min-max")
    model = dissertation_model(gaussians, table.shape.n_features, split.n_classes)
    return TableFit(model, Recipe(rate, 0.0, batch_size, seed), split, epochs)


def with_defaults(table: Table, seed: int) -> Fit:
    """The same run as ``VFNNClassifier(random_state=seed)`` on standardised columns."""
    split = table.split(seed, "standard")
    spread, steps = Extent.of(split.X).spread, DEFAULTS.n_steps
    size = (DEFAULTS.n_gaussians, table.shape.n_features)
    model = Model(*size, steps, 1 / steps, 2 / spread**2, n_classes=split.n_classes)
    rates = automatic_rates(model, len(split.X), spread, "gd", DEFAULTS.l2)
    recipe = Recipe(rates, DEFAULTS.l2, DEFAULTS.batch_size, seed)
    return TableFit(model, recipe, split, DEFAULTS.max_epochs, 1 / spread)

"""Networks as fits that can pause. ``Trainer`` does the training."""

from collections.abc import Iterable, Mapping

import numpy as np

from ..arrays import Floats, Labels
from ..data.scaling import Extent
from ..data.seeding import counted
from ..estimator.classifier import VFNNClassifier
from ..estimator.rates import automatic_rates
from ..model.base import Model
from ..model.vfnn import FieldModel
from ..tasks.classification import Classification, probabilities
from ..training.loop import Checkpoint, Recipe, Trainer, state_size
from ..training.regularizers import switched_on
from .data import Split, Table
from .jobs import Fit, Result
from .scores import score

DEFAULTS = VFNNClassifier()


def dissertation_model(gaussians: int, n_dims: int, n_outputs: int = 1) -> FieldModel:
    """One Euler step of size 1 through gaussians of unit width."""
    return FieldModel(gaussians, n_dims, n_steps=1, step_size=1.0, gamma=1.0, n_outputs=n_outputs)


class NetworkFit(Fit):
    """Training on the rows ``X``. A subclass says what is measured."""

    def __init__(
        self,
        model: Model,
        recipe: Recipe,
        X: Floats,
        y: Labels,
        epochs: int,
        scale: float = 1.0,
    ) -> None:
        self.model, self.recipe, self.epochs = model, recipe, epochs
        self.X, self.y = X.astype(np.float32, copy=False), y
        self.state_size = self._trained_size = state_size(model, recipe.optimizer)
        self._init_scale = scale

    def first_state(self) -> Floats:
        """The parameters, then zeros: the optimiser's memory, and a subclass's notes."""
        rows, weights = counted(self.X, None)
        parameters = self.model.start(rows, self.recipe.seed, self._init_scale, weights)
        return np.pad(parameters, (0, self.state_size - len(parameters)))

    def trainer(self, start: Checkpoint) -> Trainer:
        own = Checkpoint(start.epoch, start.state[: self._trained_size])
        return Trainer(self.model, self.recipe, self.X, self.y, own)

    def train(self, start: Checkpoint, epochs: Iterable[int]) -> Floats:
        trainer = self.trainer(start)
        for _ in epochs:
            trainer.run_epoch()
        return trainer.checkpoint.state

    def predict_proba(self, state: Floats, X: Floats) -> Floats:
        x = np.ascontiguousarray(X.T, state.dtype)
        scores = self.model.network().outputs(self.model.unpack(state), x)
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
    task = Classification(split.n_classes)
    model = dissertation_model(gaussians, table.shape.n_features, task.n_outputs)
    return TableFit(model, Recipe(task, rate, batch_size, seed), split, epochs)


def default_setup(
    split: Split, seed: int, strengths: Mapping[str, float]
) -> tuple[Model, Recipe, float]:
    """The model, recipe and starting scale that ``VFNNClassifier(**strengths)`` would take."""
    spread, arguments = Extent.of(split.X).spread, DEFAULTS.get_params() | dict(strengths)
    task = Classification(split.n_classes)
    model = FieldModel.of(arguments | {"gamma": 2 / spread**2}, split.X.shape[1], task.n_outputs)
    rates = automatic_rates(model, len(split.X), spread, "gd", arguments["l2"])
    recipe = Recipe(task, rates, DEFAULTS.batch_size, seed, "gd", switched_on(arguments))
    return model, recipe, 1 / spread


def with_defaults(table: Table, seed: int) -> Fit:
    """The same run as ``VFNNClassifier(random_state=seed)`` on standardised columns."""
    split = table.split(seed, "standard")
    model, recipe, scale = default_setup(split, seed, {})
    return TableFit(model, recipe, split, DEFAULTS.max_epochs, scale)

"""The network as a scikit-learn estimator."""

from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .arguments import resolve_seed
from .arrays import Floats
from .initialization import initial_parameters
from .model import Model, Network
from .training import Checkpoint, DivergenceError, Recipe, Trainer

_COUNT = Interval(Integral, 1, None, closed="left")
_POSITIVE = Interval(Real, 0, None, closed="neither")


class VFNNClassifier(ClassifierMixin, TransformerMixin, BaseEstimator):
    """A learned field of gaussians carries the points until a plane separates two classes."""

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "n_gaussians": [_COUNT],
        "n_steps": [_COUNT],
        "step_size": [_POSITIVE, None],
        "gamma": [_POSITIVE, StrOptions({"scale"})],
        "l2": [Interval(Real, 0, None, closed="left")],
        "learning_rate": [_POSITIVE],
        "max_epochs": [Interval(Integral, 0, None, closed="left")],
        "batch_size": [_COUNT, None],
        "init_scale": [_POSITIVE],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        n_gaussians: int = 64,
        *,
        n_steps: int = 1,
        step_size: float | None = None,
        gamma: float | str = "scale",
        l2: float = 0.0,
        learning_rate: float = 0.3,
        max_epochs: int = 500,
        batch_size: int | None = None,
        init_scale: float = 0.1,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_gaussians = n_gaussians
        self.n_steps = n_steps
        self.step_size = step_size
        self.gamma = gamma
        self.l2 = l2
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.batch_size = batch_size
        self.init_scale = init_scale
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from the start for exactly ``max_epochs`` epochs."""
        self._validate_params()
        rows, labels = validate_data(self, X, y, dtype=[np.float64, np.float32])
        check_classification_targets(labels)
        self.classes_, indices = np.unique(labels, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(f"y must hold two classes; it holds {len(self.classes_)}.")

        spread = float(rows.var(axis=0, dtype=np.float64).sum()) or 1.0
        mean = rows.mean(axis=0, dtype=np.float64)
        self._origin = np.where(mean**2 < 1e-8 * spread, 0, mean).astype(rows.dtype)
        rows = rows - self._origin
        self.gamma_ = 2 / spread if self.gamma == "scale" else float(self.gamma)
        step_size = float(self.step_size or 1 / self.n_steps)
        self._model = Model(self.n_gaussians, rows.shape[1], self.n_steps, step_size, self.gamma_)
        seed = resolve_seed(self.random_state)
        start = Checkpoint(0, initial_parameters(self._model, rows, seed, self.init_scale))
        recipe = Recipe(float(self.learning_rate), float(self.l2), self.batch_size, seed)
        trainer = Trainer(self._model, recipe, rows, indices, start)
        try:
            self.loss_curve_ = [trainer.run_epoch() for _ in range(self.max_epochs)]
        except DivergenceError as error:
            raise DivergenceError(f"{error} Lower learning_rate, or standardise X.") from None

        self._parameters = trainer.parameters
        self.centers_ = self._parameters.centers + self._origin
        self.vectors_ = self._parameters.vectors
        self.coef_ = self._parameters.weights
        self.intercept_ = self._parameters.bias - self.coef_ @ self._origin
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """x̃: where the field carries each row."""
        network, x = self._prepare(X)
        return network.flow(self._parameters, x).T + self._origin

    def decision_function(self, X: ArrayLike) -> Floats:
        """w·x̃ + b."""
        network, x = self._prepare(X)
        return network.scores(self._parameters, x)[0]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's probability, in the order of ``classes_``."""
        scores = self.decision_function(X)[None]
        return self._model.head.probabilities(scores).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row."""
        scores = self.decision_function(X)[None]
        return self.classes_[self._model.head.classes(scores)]

    def _prepare(self, X: ArrayLike) -> tuple[Network, Floats]:
        check_is_fitted(self, "coef_")
        rows = validate_data(self, X, dtype=self._origin.dtype, reset=False)
        return Network(self._model, len(rows), rows.dtype), (rows - self._origin).T

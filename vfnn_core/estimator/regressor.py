"""The network as a scikit-learn regressor."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.linear_model import Ridge
from sklearn.utils.validation import check_is_fitted

from ..arguments import argument, one_of, whole
from ..arrays import Floats
from ..tasks.regression import Regression
from .arguments import ARGUMENTS_DOC
from .file import ModelFile
from .fitted import Fitted
from .predictor import Predictor
from .rates import overlap_of
from .rows import Rows, sample_weights
from .target import Target, numeric_target


@dataclass(kw_only=True, eq=False, repr=False)
class VFNNRegressor(RegressorMixin, Predictor):
    __doc__ = f"""A learned field of gaussians moves the points until a plane fits their targets.

    It standardises ``y`` itself. Like ``SVR``, it never rescales the columns of ``X``, and does
    best on standardised input. It trains in float32 or float64, as ``X`` is.

    Parameters
    ----------
{ARGUMENTS_DOC}

    Notes
    -----
    ``extra_dims`` is "auto" by default: 1 for a single feature, and otherwise 0. A flow on a line
    can fit a curve that turns back only by folding the line.

    With ``start="playground"``, ``y`` is taken as it is, and so should be standardised already.

    Attributes
    ----------
    centers_, vectors_, gamma_, n_iter_
        As in ``VFNNClassifier``.
    coef_ : ndarray of shape (n_features + extra_dims,)
    intercept_ : float
        w and b, in the unit of ``y``. They apply to ``transform(X)``.
    loss_curve_ : list of float
        The mean squared error of the standardised target met during each epoch, without the
        penalty.
    validation_losses_ : list of float
        With ``early_stopping``, that of the rows set aside, after each epoch.
    """

    extra_dims: int | str = argument("auto", whole(0), one_of("auto"))  # type: ignore[assignment]
    _kind = "Regressor"

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train from the start for ``max_epochs`` epochs, or until it stops early.

        A row of weight 2 counts as two rows, and one of weight 0 as none.
        """
        self._forget()
        return self._learn(X, y, sample_weight, anew=True)

    def partial_fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Train one epoch more.

        The first call fixes the model's shape, starts the centres on its rows, and gives the mean
        and the standard deviation by which every later ``y`` is standardised.
        """
        return self._learn(X, y, sample_weight, anew=False)

    def predict(self, X: ArrayLike) -> Floats:
        """w·x̃ + b, in the unit of ``y``."""
        return self._apply(X, lambda net, p, x: self._target.restored(net.outputs(p, x)[0]))

    def to_file(self, **targets: Any) -> ModelFile:
        """What ``save`` writes."""
        check_is_fitted(self)
        return super().to_file(target=self._target, overlap=self._first_overlap)

    def _read_targets(self, file: ModelFile) -> None:
        assert file.target
        self._target, self._first_overlap = file.target, file.overlap

    def _learn(self, X: ArrayLike, y: ArrayLike, sample_weight: Any, *, anew: bool) -> Self:
        points, values = self._checked(X, y if y is None else numeric_target(y), anew=anew)
        rows = Rows(points, values, sample_weights(sample_weight, len(values))).counting()
        if not self.__sklearn_is_fitted__():
            as_given = self.start == "playground"
            self._target = Target() if as_given else Target.of(rows.y, rows.weights)
            self._first_overlap = None
        self._train(Regression(), rows._replace(y=self._target.standardised(rows.y)), anew=anew)
        return self

    def _extra_dims(self, n_features: int) -> int:
        return int(n_features == 1 if self.extra_dims == "auto" else self.extra_dims)

    def _aim(self, weights: Floats, rows: Rows) -> None:
        """Along the linear trend. On few rows, the field would learn to make up for a wrong w."""
        count = rows.X.shape[1]
        total = len(rows.y) if rows.weights is None else rows.weights.sum()
        trend = Ridge(0.1 * total / count).fit(rows.X.astype(float), rows.y, rows.weights).coef_
        if (length := np.linalg.norm(trend)) > 1e-4:
            weights[0, :count] = trend * np.linalg.norm(weights[0, :count]) / length

    def _overlap(self, fitted: Fitted, rows: Rows) -> float:
        if self._first_overlap is None:
            self._first_overlap = overlap_of(fitted.model, fitted.checkpoint.state, rows)
        return self._first_overlap

    def _adopt(self, fitted: Fitted) -> None:
        super()._adopt(fitted)
        self.coef_ = self._target.scale * self.coef_[0].astype(np.float64)
        self.intercept_ = self._target.restored(self.intercept_)[0]

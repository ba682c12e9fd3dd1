"""The network as a scikit-learn classifier."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from ..arguments import NUMBER, Rule, argument, one_of
from ..arrays import Floats, Labels
from ..tasks.classification import Classification, likeliest, probabilities
from .arguments import ARGUMENTS_DOC
from .file import ModelFile, savable
from .fitted import finite
from .predictor import Predictor
from .rates import size_factor
from .rows import Rows, sample_weights
from .weighting import ClassWeight, mixed, weighted

_WEIGHTS = Rule(
    "a dict from classes to finite numbers from 0",
    lambda v: isinstance(v, Mapping) and all(map(NUMBER.allows, v.values())),
)


@dataclass(kw_only=True, eq=False, repr=False)
class VFNNClassifier(ClassifierMixin, Predictor):
    __doc__ = f"""A learned field of gaussians moves the points until planes separate the classes.

    Like ``SVC``, it never rescales columns, and does best on standardised input. It trains in
    float32 or float64, as ``X`` is.

    Parameters
    ----------
{ARGUMENTS_DOC}
    class_weight : dict, "balanced" or None
        It multiplies each row's ``sample_weight``. "balanced" gives every class the same total,
        in ``partial_fit`` over all the calls so far.

    Attributes
    ----------
    centers_, vectors_ : ndarray of shape (n_gaussians, n_features + extra_dims)
        μ and V, in the coordinates of ``X``. With other ``elements`` a row of ``vectors_`` is
        [a], [c] or [V…, a, c]. With more than one knot it has a first axis for them.
    coef_, intercept_ : ndarray
        w and b, shaped as in ``LogisticRegression``. They apply to ``transform(X)``.
    gamma_ : float
    classes_ : ndarray
    loss_curve_ : list of float
        The mean cross-entropy met during each epoch, without the penalty.
    validation_losses_ : list of float
        With ``early_stopping``, that of the rows set aside from each class, after each epoch.
    n_iter_ : int
        The epochs that were run.
    """

    class_weight: ClassWeight = argument(None, _WEIGHTS, one_of("balanced", None))
    _kind = "Classifier"

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train from the start for ``max_epochs`` epochs, or until it stops early.

        A row of weight 2 counts as two rows, and one of weight 0 as none.
        """
        self._forget()
        return self._learn(X, y, sample_weight, None, anew=True)

    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Train one epoch more. ``classes`` lists them all, in case the first ``y`` lacks some.

        The first call fixes the model's shape and starts the centres on its rows.
        """
        return self._learn(X, y, sample_weight, classes, anew=False)

    def decision_function(self, X: ArrayLike) -> Floats:
        """w·x̃ + b: one number a row for two classes, otherwise one for each class."""
        scores = self._apply(X, lambda net, p, x: net.outputs(p, x).T)
        return scores.ravel() if len(self.classes_) == 2 else scores

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's probability, in the order of ``classes_``."""
        return self._apply(X, lambda net, p, x: probabilities(net.outputs(p, x)).T)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row."""
        indices = self._apply(X, lambda net, p, x: likeliest(finite(net.outputs(p, x))))
        return self.classes_[indices]

    def to_file(self, **targets: Any) -> ModelFile:
        """What ``save`` writes. ``classes=`` gives the classes other names."""
        check_is_fitted(self)
        classes = targets.get("classes") or [savable(label) for label in self.classes_]
        return super().to_file(classes=classes, mix=self._mix)

    def _read_targets(self, file: ModelFile) -> None:
        self.classes_, self._mix = np.array(file.classes), file.mix

    def _learn(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None,
        classes: ArrayLike | None,
        *,
        anew: bool,
    ) -> Self:
        points, labels = self._checked(X, y, anew=anew)
        check_classification_targets(labels)
        indices = self._index_classes(labels, classes)
        given = Rows(points, indices, sample_weights(sample_weight, len(labels)))
        earlier = self._mix if self.__sklearn_is_fitted__() else None
        mix = mixed(earlier, given, len(self.classes_), self._pace(given))
        rows, emphasis = weighted(given, self.class_weight, self.classes_.tolist(), mix)
        self._train(Classification(len(self.classes_)), rows, emphasis, anew=anew)
        self._mix = mix
        return self

    def _index_classes(self, labels: NDArray[Any], classes: ArrayLike | None) -> Labels:
        """Each label's place in ``classes_``, which the first call sets."""
        named = np.unique(labels if classes is None else classes)
        if not self.__sklearn_is_fitted__():
            if len(named) < 2:
                raise ValueError(
                    f"y has only one class, {named.tolist()}; at least two are needed."
                )
            self.classes_ = named
        elif classes is not None and set(named) != set(self.classes_):
            raise ValueError(f"classes must stay {self.classes_.tolist()}, as at the first call.")
        if len(unknown := np.setdiff1d(labels, self.classes_)):
            raise ValueError(f"y has labels that are not among the classes: {unknown.tolist()}.")
        order = np.argsort(self.classes_)  # a file may list them in any order
        return order[np.searchsorted(self.classes_, labels, sorter=order)]

    def _pace(self, rows: Rows) -> float:
        """How much an epoch trains. Each update descends a mean, however many rows it has."""
        updates = math.ceil(len(rows.y) / (self.batch_size or len(rows.y)))
        return updates * (size_factor(rows.size) if self.learning_rate == "auto" else 1)

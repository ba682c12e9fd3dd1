"""What the caller hands over, reduced to the estimator and the rows as it sees them."""

from copy import copy
from typing import Any, NamedTuple

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted, column_or_1d

from vfnn_core import VFNNClassifier, VFNNGenerator, VFNNRegressor
from vfnn_core.arrays import Floats, Labels, Targets
from vfnn_core.estimator.target import numeric_target

_NO_POINTS = "A model holds no points. Pass them with it, as in (model, X, y)."


class Subject(NamedTuple):
    model: Any
    """One of the three estimators. It takes bare arrays, whatever it was fitted on."""
    X: Floats
    y: Targets
    """Each row's place in ``classes`` or, if there are none, its target. 0 for a generator."""
    features: list[str]
    classes: list[str]
    prepared: bool
    """``X`` is no longer in the caller's units."""
    target: str
    """The name of ``y``."""

    def as_trained(self) -> "Subject":
        """A model from ``vfnn fit`` scales its columns itself. Only scaled is their space round."""
        bare, scales = self.model.without_scaling()
        return self._replace(model=bare, X=self.X / scales, prepared=True) if scales else self


def subject_of(model: Any, X: Any, y: Any) -> Subject:
    """``model`` is the estimator, a pipeline that ends in it, or a search over either."""
    if X is None:
        raise TypeError(_NO_POINTS)
    names = [str(name) for name in getattr(X, "columns", ())]
    prepared = False
    while not isinstance(model, VFNNClassifier | VFNNGenerator | VFNNRegressor):
        if hasattr(model, "best_estimator_"):
            model = model.best_estimator_
        elif isinstance(model, Pipeline):
            for _, step in model.steps[:-1]:
                if hasattr(step, "transform"):  # "passthrough" and resamplers have none
                    X, names, prepared = step.transform(X), _renamed(step, names), True
            model = model[-1]
        else:
            raise TypeError(
                "The model must be a fitted VFNNClassifier, VFNNRegressor or VFNNGenerator, "
                f"a pipeline that ends in one, or a search over either; got {type(model).__name__}."
            )
    check_is_fitted(model)
    model.field(X)  # it checks the columns
    rows, generates = (
        np.asarray(X, float)[:, : model.n_features_in_],
        isinstance(model, VFNNGenerator),
    )
    if y is None and not generates:
        raise TypeError(_NO_POINTS)
    labels = np.zeros(len(rows), int) if generates else column_or_1d(y)
    if len(labels) != len(rows):
        raise ValueError(f"X has {len(rows)} rows, and y has {len(labels)}.")
    classes = [str(name) for name in getattr(model, "classes_", ())]
    values = (
        _places(labels, model.classes_)
        if classes
        else labels
        if generates
        else numeric_target(labels)
    )
    bare = copy(model)
    if hasattr(bare, "feature_names_in_"):
        names = list(bare.feature_names_in_)
        del bare.feature_names_in_
    if len(names) != rows.shape[1]:
        names = [f"x{column + 1}" for column in range(rows.shape[1])]
    target = str(getattr(y, "name", None) or "y")
    return Subject(bare, rows, values, names, classes, prepared, target)


def _places(labels: Targets, classes: Targets) -> Labels:
    matches = labels[:, None] == classes
    if len(unknown := labels[~matches.any(axis=1)]):
        raise ValueError(
            f"y has the label {unknown[:1].tolist()[0]!r}, "
            f"and the model's classes are {classes.tolist()}."
        )
    return matches.argmax(axis=1)


def _renamed(step: Any, names: list[str]) -> list[str]:
    """Empty where the step cannot say."""
    try:
        return list(step.get_feature_names_out(names)) if names else []
    except (AttributeError, ValueError):
        return []

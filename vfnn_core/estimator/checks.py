"""What the estimator refuses, and what it warns of. Each warning is for its caller."""

import sys
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import pairwise_distances_argmin_min

from ..arguments import NUMBER, POSITIVE, SEED, SHARE, SWITCH, Rule, one_of, whole
from ..arrays import Floats
from ..model.integrators import INTEGRATORS
from ..model.rich_fields import FIELDS
from ..model.vfnn import Model
from ..training.optimizers import OPTIMIZERS
from .file import MOST_STEPS

FLOW_TIME = Rule("a flow time from 0 to 1", lambda v: NUMBER.allows(v) and v <= 1)
_STEPS = Rule(
    f"a whole number from 1 to {MOST_STEPS:,}", lambda v: whole(1).allows(v) and v <= MOST_STEPS
)
_WEIGHTS = Rule(
    "a dict from classes to finite numbers from 0",
    lambda v: isinstance(v, Mapping) and all(map(NUMBER.allows, v.values())),
)
RULES = {
    "n_gaussians": [whole(1)],
    "n_steps": [_STEPS],
    "step_size": [POSITIVE, one_of(None)],
    "gamma": [POSITIVE, one_of("scale")],
    "l2": [NUMBER],
    "l1": [NUMBER],
    "dropout": [SHARE],
    "jitter": [NUMBER],
    "early_stopping": [SWITCH],
    "validation_fraction": [Rule("a number between 0 and 1", lambda v: SHARE.allows(v) and v > 0)],
    "n_iter_no_change": [whole(1)],
    "learning_rate": [POSITIVE, one_of("auto")],
    "max_epochs": [whole(0)],
    "batch_size": [whole(1), one_of(None)],
    "optimizer": [one_of(*OPTIMIZERS)],
    "integrator": [one_of(*INTEGRATORS)],
    "elements": [one_of(*FIELDS)],
    "n_knots": [whole(1)],
    "max_change": [NUMBER, one_of(None)],
    "extra_dims": [whole(0)],
    "init_scale": [POSITIVE, one_of("auto")],
    "start": [one_of("auto", "playground")],
    "class_weight": [_WEIGHTS, one_of("balanced", None)],
    "merge_duplicates": [SWITCH],
    "random_state": SEED,
    "verbose": [SWITCH],
}


class NotForSelectors:
    """``coef_``, refused to ``RFE`` and ``SelectFromModel`` when it is wider than ``X``.

    They read it as a weight for each feature, and ask nothing first: only the caller tells.
    """

    def __get__(self, model: Any, _: object) -> Floats:
        if model is None or "coef_" not in vars(model):
            raise AttributeError("coef_ is set by fit")
        coef: Floats = vars(model)["coef_"]
        caller = sys._getframe(1).f_globals.get("__name__", "")
        if caller.startswith("sklearn.feature_selection") and coef.shape[1] > model.n_features_in_:
            raise ValueError(
                "With extra_dims, coef_ cannot rank the features: it weighs the "
                f"{coef.shape[1]} columns of transform(X), not the {model.n_features_in_} of X. "
                "Use SequentialFeatureSelector or permutation_importance."
            )
        return coef

    def __set__(self, model: Any, coef: Floats) -> None:
        vars(model)["coef_"] = coef


def finite(result: Floats) -> Floats:
    if not np.isfinite(result).all():
        cure = "Fit on float64, or look" if result.dtype == np.float32 else "Look"
        raise ValueError(
            f"X has a value so large that this {result.dtype} model overflows. "
            f"{cure} for a slip in X."
        )
    return result


def warn_if_knots_are_idle(model: Model) -> None:
    if model.n_knots > 1 and model.n_steps * INTEGRATORS[model.integrator].stages == 1:
        warnings.warn(
            "One Euler step reads the field only at flow time 0, so all but the first of the "
            f"n_knots={model.n_knots} knots do nothing. Raise n_steps.",
            stacklevel=5,
        )


def warn_of_long_steps(n_steps: int, step_size: float | None) -> None:
    shorter = "" if step_size is None else " and lower step_size"
    warnings.warn(
        f"Crank–Nicolson's sweeps do not converge with n_steps={n_steps}: "
        f"its steps are too long for the field. Take more steps: raise n_steps{shorter}.",
        ConvergenceWarning,
        stacklevel=5,
    )


def warn_if_unreached(model: Model, X: Floats, parameters: Floats) -> None:
    """The gaussians may be too narrow for the rows ``X``."""
    _, distances = pairwise_distances_argmin_min(X, model.unpack(parameters).centers)
    # A centre starts on a row, and reaching that row alone says nothing about new ones.
    others = np.sort(distances)[model.n_gaussians :]
    share = np.mean(np.exp(-model.gamma * others**2) < 1e-3) if len(others) else 0
    if share > 0.5:
        warnings.warn(
            f"With gamma={model.gamma}, {share:.0%} of the points are out of every gaussian's "
            'reach, so the field cannot move them. Standardise X, or use gamma="scale".',
            stacklevel=5,
        )

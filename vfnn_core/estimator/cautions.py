"""What an estimator warns of. Each warning names the line that called ``fit``."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import pairwise_distances_argmin_min

from ..arrays import Floats
from ..model.vfnn import FieldModel

_CALLER = 6


def warn_if_knots_are_idle(model: FieldModel) -> None:
    if model.n_knots > 1 and model.calls == 1:
        warnings.warn(
            "One Euler step evaluates the field only at flow time 0, so only the first of the "
            f"n_knots={model.n_knots} knots has any effect. Raise n_steps.",
            stacklevel=_CALLER,
        )


def warn_of_long_steps(n_steps: int, step_size: float | None) -> None:
    shorter = "" if step_size is None else " and lower step_size"
    warnings.warn(
        f"Crank–Nicolson's iterations do not converge with n_steps={n_steps}: "
        f"its steps are too long for the field. Take more steps: raise n_steps{shorter}.",
        ConvergenceWarning,
        stacklevel=_CALLER + 1,
    )


def warn_if_unreached(model: FieldModel, X: Floats, parameters: Floats) -> None:
    """The gaussians may be too narrow for the rows ``X``."""
    _, distances = pairwise_distances_argmin_min(X, model.unpack(parameters).centers)
    # A centre starts on a row, and reaching that row alone says nothing about new ones.
    others = np.sort(distances)[model.n_gaussians :]
    share = np.mean(np.exp(-model.gamma * others**2) < 1e-3) if len(others) else 0
    if share > 0.5:
        warnings.warn(
            f"With gamma={model.gamma}, {share:.0%} of the points are too far from every "
            'gaussian, so the field cannot move them. Standardise X, or use gamma="scale".',
            stacklevel=_CALLER,
        )

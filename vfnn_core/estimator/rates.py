"""The estimator's ``learning_rate="auto"``, which follows the size and spread of the data."""

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.utils import gen_batches

from ..arrays import Floats
from ..model.vfnn import FieldModel
from ..training.optimizers import OPTIMIZERS
from .rows import Rows


def size_factor(n_rows: float) -> float:
    """Fewer rows get a lower rate: they can support less fitting."""
    return float(np.clip(np.sqrt(n_rows / 400), 0.3, 1.5))


def overlap_of(model: FieldModel, state: Floats, rows: Rows) -> float:
    """How many gaussians act as one on the rows: the largest eigenvalue of their mean products."""
    centers, products = model.unpack(state).centers.astype(float), np.zeros(())
    weights = np.ones(len(rows.y)) if rows.weights is None else rows.weights
    for block in gen_batches(len(weights), 2048):
        values = rbf_kernel(rows.X[block], centers, model.gamma)
        products = products + (values.T * weights[block]) @ values
    return float(np.linalg.eigvalsh(products / weights.sum())[-1])


def automatic_rates(
    model: FieldModel,
    n_rows: float,
    spread: float,
    optimizer: str,
    l2: float,
    overlap: float | None = None,
) -> Floats:
    """A learning rate for each of the flat parameters.

    μ and V are lengths and w is one over a length, so these rates train the data as one rate would
    train it shrunk to a spread of 1.
    a and c learn as V does, in the speed that they give half a spread from the centre.
    The head's rate grows with the outputs, each of which has a smaller share of the gradient.

    The ``overlap`` is given for a squared error, whose gradient is twice the error and has no
    bound. Its rates are halved, and gaussians that move the same rows must not overshoot together.
    """
    rate = OPTIMIZERS[optimizer].base_rate * size_factor(n_rows) / (1 if overlap is None else 2)
    adaptive = OPTIMIZERS[optimizer].adaptive
    unit = spread if adaptive else spread**2  # Adam ignores the gradient's own unit
    rates = model.unpack(np.empty(model.n_parameters))
    rates.flat[:] = rate * unit
    per_length = 2 if adaptive else 4
    rates.vectors[:] = rate * np.array([unit] * model.n_dims + [per_length] * 2)[model.columns]
    if overlap and not adaptive:
        rates.vectors /= max(1, 2 * rate * overlap)
    rates.weights[:] = rate / unit * np.clip(model.n_outputs / 2, 1, 5)
    rates.bias[:] = rate
    if l2 and (
        not adaptive or OPTIMIZERS[optimizer].decays
    ):  # the penalty alone must never carry V past zero
        for penalised in rates.penalised:
            np.minimum(penalised, 1 / (2 * l2), out=penalised)
    return rates.flat

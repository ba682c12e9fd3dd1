"""The estimator's ``learning_rate="auto"``, which follows the size and spread of the data."""

import numpy as np

from ..arrays import Floats
from ..model.vfnn import FieldModel
from ..training.optimizers import OPTIMIZERS


def size_factor(n_rows: float) -> float:
    """Fewer rows get a lower rate: they can support less fitting."""
    return float(np.clip(np.sqrt(n_rows / 400), 0.3, 1.5))


def automatic_rates(
    model: FieldModel, n_rows: float, spread: float, optimizer: str, l2: float
) -> Floats:
    """A learning rate for each of the flat parameters.

    μ and V are lengths and w is one over a length, so these rates train the data as one rate would
    train it shrunk to a spread of 1.
    a and c learn as V does, in the speed that they give half a spread from the centre.
    The head's rate grows with the outputs, each of which has a smaller share of the gradient.
    """
    rate = OPTIMIZERS[optimizer].base_rate * size_factor(n_rows)
    unit = spread if optimizer == "adam" else spread**2  # Adam ignores the gradient's own unit
    rates = model.unpack(np.empty(model.n_parameters))
    rates.flat[:] = rate * unit
    per_length = 2 if optimizer == "adam" else 4
    rates.vectors[:] = rate * np.array([unit] * model.n_dims + [per_length] * 2)[model.columns]
    rates.weights[:] = rate / unit * np.clip(model.n_outputs / 2, 1, 5)
    rates.bias[:] = rate
    if l2 and optimizer != "adam":  # the penalty alone must never carry V past zero
        for penalised in rates.penalised:
            np.minimum(penalised, 1 / (2 * l2), out=penalised)
    return rates.flat

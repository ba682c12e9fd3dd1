"""The training objective at spots on a plane through the parameters."""

import numpy as np

from vfnn_core.training.regularizers import penalty_values

from .messages import LandscapeRequest
from .problem import Problem
from .training import WORK_SECONDS, clock
from .wire import Json, RefusedError

_HIGHEST = 1e30
"""It stands for a value that has overflowed."""


@np.errstate(all="ignore")
def heights(request: LandscapeRequest) -> Json:
    """The loss, and each penalty at a strength of 1, at as many spots as there is time for."""
    problem, deadline = Problem(request.settings), clock() + WORK_SECONDS
    model, scorer = problem.model, problem.scorer(problem.train)
    if problem.solved or {len(request.origin), *map(len, request.axes)} != {model.n_parameters}:
        raise RefusedError(f"origin, axes: must each hold the {model.n_parameters} trained numbers")
    if len(request.spots) % 2:
        raise RefusedError("spots: must hold two numbers for each spot")
    found, axes = [], np.array(request.axes)
    for spot in request.spots.reshape(-1, 2):
        parameters = model.unpack(request.origin + spot @ axes)
        values = {"loss": scorer(parameters)["loss"]} | penalty_values(model, parameters)
        found.append(
            {name: value if value < _HIGHEST else _HIGHEST for name, value in values.items()}
        )
        if clock() > deadline:
            break
    return {"heights": found}

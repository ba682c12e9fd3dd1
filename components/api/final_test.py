"""Scores a state on a third draw, which has had no say in training or in any choice."""

import numpy as np

from .messages import FinalRequest
from .problem import Problem
from .wire import Json, RefusedError


@np.errstate(all="ignore")
def final_test(request: FinalRequest) -> Json:
    problem, state = Problem(request.settings), request.checkpoint.state
    X, y = problem.data.final()
    problem.check_state("checkpoint.state", state)
    parameters = problem.model.unpack(state)
    scores = problem.scorer((X, y))(parameters)
    if not np.isfinite(scores["loss"]):
        raise RefusedError("checkpoint.state: the numbers are too large to compute with")
    return scores | problem.data.meter(problem.model, X)(parameters) | {"points": len(y)}

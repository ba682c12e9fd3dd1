"""Scores a state on a third draw, which has had no say in training or in any choice."""

import numpy as np

from vfnn_core.data.datasets import make_dataset
from vfnn_core.training.metrics import Scorer

from .messages import FinalRequest
from .problem import Problem
from .wire import Json, RefusedError


@np.errstate(all="ignore")
def final_test(request: FinalRequest) -> Json:
    if request.settings.own:
        raise RefusedError("settings.own: has no further points to draw")
    problem, state = Problem(request.settings), request.checkpoint.state
    problem.check_state("checkpoint.state", state)
    X, y = make_dataset(**problem.data_arguments, split="final")
    X = np.pad(X, [(0, 0), (0, problem.model.extra_dims)]).astype(np.float32)
    score = Scorer(problem.model, X, y)(problem.model.unpack(state))
    if not np.isfinite(score.loss):
        raise RefusedError("checkpoint.state: the numbers are too large to compute with")
    return score._asdict() | {"points": len(y)}

"""Shared by tests of more than one part."""

import base64
import math

import numpy as np
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from components.api.messages import TrainRequest
from components.api.settings import Settings
from components.api.training import train_chunk
from vfnn_core import VFNNClassifier
from vfnn_core.tasks.classification import Classification
from vfnn_core.training.regularizers import L2, Update


def page_run(until, checkpoint=None, **settings):
    """The keyframe that the page shows at an epoch."""
    start = checkpoint and {name: checkpoint[name] for name in ("epoch", "state")}
    request = TrainRequest(
        settings=Settings(**settings), checkpoint=start, until=until, every=max(until, 1)
    )
    return train_chunk(request, math.inf)["frames"][-1]


def unpack(text):
    return np.frombuffer(base64.b64decode(text), "<f4")


def like_the_page(**changes):
    """An estimator with the playground's defaults."""
    defaults = {"n_gaussians": 16, "n_steps": 4, "gamma": 1.0, "learning_rate": 0.5}
    return VFNNClassifier(**defaults | {"init_scale": 1.0, "random_state": 0} | changes)


def flow_by_hand(X, model, steps):
    """Where Euler steps carry the rows, from a fitted estimator's public attributes."""
    for _ in range(steps):
        X = X + np.exp(-model.gamma_ * cdist(X, model.centers_) ** 2) @ model.vectors_ / steps
    return X


def classification_for(model):
    return Classification(max(2, model.n_outputs))


def objective_and_gradient(model, flat, X, y, l2=0.0, network=None):
    """As one update of the training loop finds them, on all the rows."""
    network, update = network or model.network(), Update(model, model.unpack(flat), 0)
    loss = classification_for(model).loss(y, flat.dtype)
    loss = network.backpropagate(update.parameters, X.T, loss, update.gradient)
    L2(l2).after_gradient(update)
    size = sum((block**2).sum() for block in update.parameters.penalised)
    return loss + l2 * size, update.gradient.flat


def finite_differences(function, at, step=1e-6):
    nudges = step * np.eye(len(at))
    return np.array(
        [(function(at + nudge) - function(at - nudge)) / (2 * step) for nudge in nudges]
    )


JUNK = st.sampled_from(
    [None, True, -1, 0, 1e300, 10**30, math.nan, "", "x", [], [[]], {}, {"a": 1}]
)


def damaged(data, document):
    """A copy of a JSON document with one part, anywhere in it, dropped or replaced by junk."""
    if not isinstance(document, dict | list) or not document or data.draw(st.integers(0, 5)) == 5:
        return data.draw(JUNK)
    copy = document.copy()
    key = data.draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if data.draw(st.integers(0, 7)) == 7:
        del copy[key]
    else:
        copy[key] = damaged(data, copy[key])
    return copy

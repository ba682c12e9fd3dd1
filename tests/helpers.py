"""Shared by tests of more than one part."""

import base64
import math

import numpy as np

from components.messages import TrainRequest
from components.settings import Settings
from components.streaming import train_chunk
from vfnn_core import VFNNClassifier


def page_run(until, **settings):
    """The keyframe that the page shows at an epoch."""
    request = TrainRequest(settings=Settings(**settings), until=until, every=max(until, 1))
    return train_chunk(request, math.inf)["frames"][-1]


def unpack(text):
    return np.frombuffer(base64.b64decode(text), "<f4")


def like_the_page(**changes):
    """An estimator with the playground's defaults."""
    defaults = {"n_gaussians": 16, "n_steps": 4, "gamma": 1.0, "learning_rate": 0.5}
    return VFNNClassifier(**defaults | {"init_scale": 1.0, "random_state": 0} | changes)


def finite_differences(function, at, step=1e-6):
    nudges = step * np.eye(len(at))
    return np.array(
        [(function(at + nudge) - function(at - nudge)) / (2 * step) for nudge in nudges]
    )

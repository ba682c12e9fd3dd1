"""The dissertation's five experiments and one of ours, for the Lab and ``vfnn reproduce`` alike.

An experiment is a list of jobs. A job is one fit, which can stop after any epoch and go on later.
"""

from collections.abc import Callable, Sequence

from . import comparison, cost, grid, learning_rate, overfitting, regularization
from .data import Shape
from .jobs import Job
from .protocols import Protocol

PLANS: dict[str, Callable[[Protocol, Sequence[Shape]], Sequence[Job]]] = {
    "learning-rate": learning_rate.plan,
    "regularization": regularization.plan,
    "grid": grid.plan,
    "cost": cost.plan,
    "comparison": comparison.plan,
    "overfitting": overfitting.plan,
}
ON_TABLES = ("grid", "comparison", "overfitting")
ON_GENERATED = ("learning-rate", "regularization", "cost", "overfitting")

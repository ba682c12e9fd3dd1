"""How each experiment is shown, in the Lab and in the report."""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

import numpy as np

from vfnn_core.experiments.scores import SCORES
from vfnn_core.words import say

from . import (
    comparison_figure,
    cost_figure,
    curves_figure,
    folding_figure,
    grid_figure,
    overfitting_figure,
)
from .canvas import Json
from .outcome import Outcome


class Exhibit(NamedTuple):
    draw: Callable[[Outcome], Json]
    describe: Callable[[Outcome], str]
    findings: Callable[[Outcome], str]
    views: tuple[str, ...]
    """The figures to choose between."""

    @np.errstate(all="ignore")  # what is not a number is left blank
    def show(self, outcome: Outcome) -> Json:
        findings = self.findings(outcome)
        if diverged := sum(not result for result in outcome.results):
            findings += " " + say("lab.diverged", fits=diverged)
        words = {"description": self.describe(outcome), "findings": findings}
        return self.draw(outcome) | words


def _exhibit(module: ModuleType, views: tuple[str, ...] = ()) -> Exhibit:
    return Exhibit(module.draw, module.describe, module.findings, views)


EXHIBITS = {
    "learning-rate": _exhibit(curves_figure),
    "regularization": _exhibit(folding_figure),
    "grid": _exhibit(grid_figure, SCORES),
    "cost": _exhibit(cost_figure),
    "comparison": _exhibit(comparison_figure),
    "overfitting": _exhibit(overfitting_figure, ("accuracy", "loss")),
}
"""Each has its title and its question under ``lab.experiments`` in the catalogue."""

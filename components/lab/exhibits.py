"""How each experiment is shown, in the Lab and in the report."""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

import numpy as np

from . import (
    comparison_figure,
    cost_figure,
    curves_figure,
    folding_figure,
    grid_figure,
    overfitting_figure,
)
from .canvas import Json
from .outcome import SCORE_LABELS, Outcome


class Exhibit(NamedTuple):
    title: str
    question: str
    draw: Callable[[Outcome], Json]
    describe: Callable[[Outcome], str]
    findings: Callable[[Outcome], str]
    views: dict[str, str]
    """The figures to choose between, with their labels."""

    @np.errstate(all="ignore")  # what is not a number is left blank
    def show(self, outcome: Outcome) -> Json:
        findings = self.findings(outcome)
        if diverged := sum(not result for result in outcome.results):
            findings += f" Left out because training diverged: {diverged} of the fits."
        words = {"description": self.describe(outcome), "findings": findings}
        return self.draw(outcome) | words


def _exhibit(
    title: str, question: str, module: ModuleType, views: dict[str, str] | None = None
) -> Exhibit:
    return Exhibit(title, question, module.draw, module.describe, module.findings, views or {})


EXHIBITS = {
    "learning-rate": _exhibit("Learning rate", "How fast, and how steadily?", curves_figure),
    "regularization": _exhibit("Regularization", "Does λ undo the folds?", folding_figure),
    "grid": _exhibit("Grid search", "Which settings matter?", grid_figure, SCORE_LABELS),
    "cost": _exhibit("Time and size", "What does a larger model cost?", cost_figure),
    "comparison": _exhibit("Other models", "Is it as good as they are?", comparison_figure),
    "overfitting": _exhibit(
        "Overfitting", "Which cure, and how much?", overfitting_figure, overfitting_figure.VIEWS
    ),
}

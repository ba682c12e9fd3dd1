"""What a goal or a claim can say. ``assets/lesson/exercises.mjs`` checks goals in the same way."""

import operator
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from vfnn_core.model.graph import descend

from ..api.messages import Frame
from ..api.settings import SETTINGS

_NUMERIC_SETTINGS = {name for name, setting in SETTINGS.items() if not setting.choices}
_NO_NUMBERS = {"state", "penalties", "gradients", "order"}
RUN_MEASURES = {*Frame.model_fields, *_NUMERIC_SETTINGS, "parameters"} - _NO_NUMBERS
_FINAL = {"final_loss", "final_accuracy", "final_error", "final_vote"}
OVER_DRAWS = {"bias", "variance", "error"}
_AT_BEST = {f"best.{name}" for name in RUN_MEASURES | _FINAL}
CLAIM_MEASURES = {*_FINAL, *OVER_DRAWS, *_AT_BEST, "regions", "gradient_share"}
"""They take more than a keyframe to work out, so a challenge cannot have them."""
SWEEP_MEASURES = {f"{end}.{name}" for end in ("lowest", "highest") for name in RUN_MEASURES}
"""Of the run with the value at which the page's sweep has its lowest or highest held-out loss."""
GRAPH_MEASURES = set(descend("tanh", 0)[0])

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TERM = r"(?:\d*\.\d+|\d+)(?:e[+-]?\d+)?|[a-z][\w.]*"
_SUM = rf"-?\s*(?:{_TERM})(?:\s*[+-]\s*(?:{_TERM}))*"

Sum = tuple[tuple[int, str | float], ...]
"""Each term is a sign, and a measure or a number."""


class Condition(NamedTuple):
    """Such as ``test_accuracy >= 0.9``, or ``b.test_loss - test_loss < 0.05``."""

    left: Sum
    comparison: str
    right: Sum
    text: str

    def holds(self, measures: Mapping[str, Any]) -> bool:
        """Never, where a measure is no number: ``folded`` without a field, or unequal widths."""
        if not all(_exists(measures[name]) for name in names_in([self])):
            return False
        left, right = (
            sum(sign * (measures[term] if isinstance(term, str) else term) for sign, term in side)
            for side in (self.left, self.right)
        )
        return bool(_COMPARISONS[self.comparison](left, right))


def _exists(measure: object) -> bool:
    return not (measure is None or isinstance(measure, str))


def parse_condition(text: object) -> Condition:
    parts = re.fullmatch(rf"({_SUM})\s*([<>]=?)\s*({_SUM})", str(text).strip(), re.IGNORECASE)
    if not parts:
        raise ValueError(
            f"“{text}” must be a measure, one of < <= > >=, and a number or measure. "
            "Either side may add and subtract"
        )
    return Condition(_sum(parts[1]), parts[2], _sum(parts[3]), parts[0])


def _sum(text: str) -> Sum:
    return tuple(
        (-1 if sign == "-" else 1, term if term[0].isalpha() else float(term))
        for sign, term in re.findall(rf"([+-]?)\s*({_TERM})", text, re.IGNORECASE)
    )


def names_in(conditions: Iterable[Condition]) -> set[str]:
    terms = (term for each in conditions for _, term in each.left + each.right)
    return {term for term in terms if isinstance(term, str)}


def shortfall(conditions: Iterable[Condition], measures: Mapping[str, Any]) -> str:
    """Those that do not hold, with their figures. It is empty if all do."""

    def figure(name: str) -> str:
        return f"{name} is {f'{measures[name]:.4g}' if _exists(measures[name]) else 'undefined'}"

    return "; ".join(
        f"“{each.text}” is false ({', '.join(map(figure, sorted(names_in([each]))))})"
        for each in conditions
        if not each.holds(measures)
    )

"""Checks on what callers pass to the public functions. Each error names the argument."""

import math
from collections.abc import Collection
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_random_state


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")


def check_number(name: str, value: Any, kind: type, *, at_least: float) -> None:
    if not isinstance(value, kind) or not at_least <= value < math.inf:  # type: ignore[operator]
        noun = "a whole number" if kind is Integral else "a finite number"
        raise ValueError(f"{name} must be {noun} of at least {at_least}; got {value!r}.")


def resolve_seed(random_state: Any) -> int:
    """An integer stands for itself, as on the page. None or a ``RandomState`` draws one."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(2**31 - 1))
    check_number("random_state", random_state, Integral, at_least=0)
    return int(random_state)

"""The checks on what callers pass to the public functions. Each error names the argument."""

import math
from collections.abc import Callable
from dataclasses import field, fields
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np


class ArgumentError(ValueError, TypeError):
    """It is both, as scikit-learn's is."""


class Rule(NamedTuple):
    expected: str
    allows: Callable[[Any], bool]


def whole(least: int) -> Rule:
    return Rule(
        f"a whole number from {least}", lambda v: isinstance(v, Integral) and int(v) >= least
    )


def one_of(*choices: str | None) -> Rule:
    expected = " or ".join(map(repr, choices))
    return Rule(expected, lambda v: isinstance(v, str | None) and v in choices)


NUMBER = Rule("a finite number from 0", lambda v: isinstance(v, Real) and 0 <= float(v) < math.inf)
POSITIVE = Rule("a finite number above 0", lambda v: NUMBER.allows(v) and v > 0)
SHARE = Rule("a number from 0 to below 1", lambda v: NUMBER.allows(v) and v < 1)
SWITCH = Rule("True or False", lambda v: isinstance(v, np.bool_) or whole(0).allows(v))
SEED = (
    whole(0),
    Rule("a RandomState", lambda v: isinstance(v, np.random.RandomState)),
    one_of(None),
)


def check(name: str, value: object, *rules: Rule) -> None:
    """The value must meet one of the rules."""
    if not any(rule.allows(value) for rule in rules):
        expected = ", or ".join(rule.expected for rule in rules)
        raise ArgumentError(f"{name} must be {expected}; got {value!r}.")


def argument(default: Any, *rules: Rule) -> Any:
    """A field of a dataclass, whose value must meet one of the rules."""
    return field(default=default, metadata={"rules": rules})


def check_arguments(holder: Any) -> None:
    """Of a dataclass whose fields are made by ``argument``."""
    for each in fields(holder):
        check(each.name, getattr(holder, each.name), *each.metadata["rules"])


def resolve_seed(random_state: Any) -> int:
    """An integer stands for itself, as on the page. None or a ``RandomState`` draws one."""
    check("random_state", random_state, *SEED)
    if isinstance(random_state, Integral):
        return int(random_state)
    return int((random_state or np.random).randint(2**31 - 1))

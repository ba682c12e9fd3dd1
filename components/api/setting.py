"""What a row of the table of settings can say."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from vfnn_core.words import say

GROUPS = ("penalty", "data", "model", "training", "steps", "field")
"""The headings under Settings."""


@dataclass(frozen=True, eq=False)
class Setting:
    effect: Literal["data", "model", "live", "clock"]
    """New data or a new model starts the run again; a live setting takes effect mid-run."""
    place: str
    """Of its control: in the toolbar, "task", "choice" or "toolbar"; or a heading in ``GROUPS``."""
    symbol: str = ""
    argument: str = ""
    """The estimator's name for it."""
    low: float = 0
    high: float = 0
    """Two ints mean a whole number."""
    or_zero: bool = False
    """Exactly 0 is allowed, below ``low``."""
    stops: tuple[float, ...] = ()
    """The positions of a slider. A link may give any value in the range."""
    sweep: tuple[float | str, ...] = ()
    """The values that a sweep trains."""
    curves: bool = False
    """Its sweep shows whole training curves."""
    sweep_epochs: int | None = None
    """Its sweep stops there at the latest."""
    choices: tuple[str, ...] = ()
    many: bool = False
    """Its value may be several, with commas between them."""
    needs: Mapping[str, tuple[str | int, ...]] = field(default_factory=dict)
    """It matters only while these other settings have one of these values."""
    blank: str = ""
    """How a link writes None, where it is allowed."""

    @property
    def whole(self) -> bool:
        return isinstance(self.low + self.high, int)

    @property
    def expected(self) -> str:
        return say("ranges.many", one=self._one) if self.many else self._one

    @property
    def _one(self) -> str:
        if self.choices:
            return say("ranges.one_of", choices=", ".join(self.choices))
        low, high = (f"{bound:f}".rstrip("0").rstrip(".") for bound in (self.low, self.high))
        kind = "whole" if self.whole else "or_zero" if self.or_zero else "number"
        return say(f"ranges.{kind}", low=low, high=high)

    def check(self, value: Any) -> Any:
        if not (self.many and isinstance(value, str)):
            return self._check_one(value)
        parts = [part.strip() for part in value.split(",", 100)]
        if self.choices:
            return ",".join(sorted(set(map(self._check_one, parts)), key=self.choices.index))
        numbers = (int(part) if part.isdecimal() and len(part) < 9 else -1 for part in parts)
        return ",".join(str(self._check_one(number)) for number in numbers)

    def _check_one(self, value: Any) -> Any:
        if self.choices:
            allowed = value in self.choices
        else:
            allowed = value is None or self.low <= value <= self.high
        if not (allowed or (self.or_zero and value == 0)):
            raise ValueError(say("ranges.must_be", expected=self.expected))
        return value

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.check, handler(kind))

    def for_browser(self, name: str) -> dict[str, Any]:
        """With its words."""
        words = {
            "label": say(f"settings.{name}.label"),
            "help": say(f"settings.{name}.help"),
            "blankLabel": self.blank and say(f"settings.{name}.blank"),
            "choices": [(each, say(f"settings.{name}.choices.{each}")) for each in self.choices],
        }
        return asdict(self) | words | {"name": name, "whole": self.whole, "expected": self.expected}


def log_stops(low: float, high: float) -> tuple[float, ...]:
    values = (float(f"{digit}e{power}") for power in range(-5, 4) for digit in (1, 2, 3, 5))
    return tuple(value for value in values if low <= value <= high)

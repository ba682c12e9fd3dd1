"""NumPy calls that are noted as they are first made, and then repeated on the same arrays.

At the page's sizes, a third of an epoch would otherwise go on the Python between the calls.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..arrays import Floats


class Replay:
    def __init__(self) -> None:
        self._calls: list[Callable[[], object]] = []

    def __call__(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """For a function that writes its result to an array which it is given, or holds."""
        self._calls.append(partial(function, *arguments))
        return function(*arguments)

    def new(self, function: Callable[..., Floats], a: Floats, b: Floats) -> Floats:
        """function(a, b). From then on it is given that result as a third argument, to write to."""
        result = function(a, b)
        self._calls.append(partial(function, a, b, result))
        return result

    def repeat(self) -> bool:
        """False if nothing has been noted yet."""
        for call in self._calls:
            call()
        return bool(self._calls)

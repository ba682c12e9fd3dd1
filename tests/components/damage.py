"""Nearly valid inputs: a good one, with one thing wrong."""

import base64
import re

import numpy as np
from hypothesis import strategies as st

from tests.helpers import damaged

_EXTREMES = st.sampled_from([0.0, -1.0, 1e-45, 999.0, -1e14, 1e19, 3.4028e38, np.inf])
_ODD_TEXT = st.sampled_from(["", " ", "\ud800", "\0", "<b>", "=1", "é" * 201, "own", "adam", "rk4"])


def spoiled(data, document):
    """A JSON document with junk in one place, or with one value that is only a little off."""
    return data.draw(st.sampled_from([damaged, _nudged]))(data, document)


def _nudged(data, value):
    if isinstance(value, dict) and value:
        key = data.draw(st.sampled_from(list(value)))
        return value | {key: _nudged(data, value[key])}
    if isinstance(value, list) and value:
        at = data.draw(st.integers(0, len(value) - 1))
        changed = [_nudged(data, value[at])] * data.draw(st.sampled_from([1, 1, 1, 1, 0, 2]))
        return value[:at] + changed + value[at + 1 :]
    if isinstance(value, str) and re.fullmatch(r"[\w+/]{20,}=*", value):
        numbers = np.frombuffer(base64.b64decode(value), "<f4").copy()
        numbers[data.draw(st.slices(len(numbers)))] = data.draw(_EXTREMES)
        return base64.b64encode(numbers.tobytes()).decode()
    if isinstance(value, str):
        return data.draw(_ODD_TEXT)
    if isinstance(value, float):
        return data.draw(_EXTREMES | st.floats())
    return data.draw(
        st.integers(-2, 2).map((value or 0).__add__) | st.sampled_from([2**63, 9**400])
    )


def spliced(data, content, insertions):
    """Bytes with a short stretch, or all the rest, replaced."""
    start = data.draw(st.integers(0, len(content)))
    length = data.draw(st.sampled_from([0, 1, 1, 2, 4, 30, len(content)]))
    return content[:start] + data.draw(insertions) + content[start + length :]

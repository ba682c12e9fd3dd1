"""Writes out the commands that a formula defines, so that its true size can be limited."""

import re
from collections import deque

from .limits import LONGEST_FORMULA

_DEFINERS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\gdef", r"\let")
_TOKEN = re.compile(r"%[^\n]*\s*|(\\[a-zA-Z]+)\s*|(\\.|#[1-9]|.)", re.DOTALL)


def expanded(latex: str) -> str:
    """The converter would do this without a bound on the result."""
    tokens = deque(filter(None, map("".join, _TOKEN.findall(latex))))
    if set(tokens).isdisjoint(_DEFINERS):
        return latex
    defined: dict[str, tuple[int, list[str]]] = {}
    written, added = [], 0
    while tokens:
        token = tokens.popleft()
        if token.strip() in _DEFINERS:
            name = "".join(_argument(tokens)).strip()
            defined[name] = _definition(token.strip(), tokens, defined)
        elif token in defined:
            count, body = defined[token]
            given = {f"#{n}": _argument(tokens) for n in range(1, count + 1)}
            parts = [given.get(each, [each]) for each in body or "{}"]
            if (added := added + 1 + sum(len(part) or 1 for part in parts)) > LONGEST_FORMULA:
                raise ValueError("the commands that it defines make it too long")
            tokens.extendleft(reversed([each for part in parts for each in part]))
        elif token != r"\global":
            written.append(f"{token} " if re.fullmatch(r"\\(\\|[a-zA-Z]+)", token) else token)
    return "".join(written)


def _definition(
    definer: str, tokens: deque[str], defined: dict[str, tuple[int, list[str]]]
) -> tuple[int, list[str]]:
    """The number of its arguments, and its body."""
    if definer == r"\let":
        while tokens and tokens[0] in " =":
            tokens.popleft()
        meaning = "".join(_argument(tokens))
        return defined.get(meaning, (0, [f"{meaning} "]))  # with the space, it is never redefined
    before = ""
    while tokens and (tokens[0].isspace() or tokens[0][0] in "[]#123456789"):
        before += tokens.popleft()
    return max(map(int, re.findall(r"\d", before)), default=0), _argument(tokens)


def _argument(tokens: deque[str]) -> list[str]:
    """One token, or those between a pair of braces."""
    taken, depth = [], 0
    while tokens:
        token = tokens.popleft()
        depth += (token == "{") - (token == "}")
        if depth or not token.isspace():
            taken.append(token)
            if depth <= 0:
                return taken[1:-1] if len(taken) > 1 else taken
    raise ValueError("a command lacks an argument, or a brace is not closed")

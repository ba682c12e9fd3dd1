"""Which plural form a whole number takes. A test holds it equal to ``Intl.PluralRules``."""

from collections.abc import Callable

FORMS = ("zero", "one", "two", "few", "many", "other")


def _ends_in(count: float, *digits: int) -> bool:
    return count % 10 in digits and count % 100 not in range(10, 20)


RULES: dict[str, Callable[[float], dict[str, bool]]] = {
    "id ja km ko lo ms my th vi yo zh": lambda _: {},
    "am bn fa fr gu hi hy kn pa pt si zu": lambda n: {"one": n in (0, 1)},
    "be ru uk": lambda n: {"one": _ends_in(n, 1), "few": _ends_in(n, 2, 3, 4), "many": True},
    "bs hr sr": lambda n: {"one": _ends_in(n, 1), "few": _ends_in(n, 2, 3, 4)},
    "is mk": lambda n: {"one": _ends_in(n, 1)},
    "pl": lambda n: {"one": n == 1, "few": _ends_in(n, 2, 3, 4), "many": True},
    "cs sk": lambda n: {"one": n == 1, "few": n in (2, 3, 4)},
    "sl": lambda n: {"one": n % 100 == 1, "two": n % 100 == 2, "few": n % 100 in (3, 4)},
    "lt": lambda n: {"one": _ends_in(n, 1), "few": _ends_in(n, *range(2, 10))},
    "lv": lambda n: {"one": _ends_in(n, 1), "zero": not _ends_in(n, *range(2, 10))},
    "ro": lambda n: {"one": n == 1, "few": n == 0 or 1 <= n % 100 <= 19},
}
"""For these languages, the first form that applies. In any other, only 1 is singular."""


def plural_form(language: str, count: float) -> str:
    base = language if language == "pt-pt" else language.partition("-")[0]
    rule = next((rule for names, rule in RULES.items() if base in names.split()), None)
    forms = rule(count) if rule else {"one": count == 1}
    return next((form for form, applies in forms.items() if applies), "other")

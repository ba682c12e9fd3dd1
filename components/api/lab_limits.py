"""How large a table the Lab takes."""

from numpy.typing import ArrayLike

from vfnn_core.arrays import Labels
from vfnn_core.data.splitting import can_hold_out
from vfnn_core.tables import TableError
from vfnn_core.words import say

from .own_data import MAX_POINTS

LIMITS = {"rows": MAX_POINTS, "columns": 100, "classes": 20}


def check_limits(**counts: int) -> None:
    for what, count in counts.items():
        if count > LIMITS[what]:
            raise TableError(say(f"lab.too_many.{what}", most=LIMITS[what], found=count))


def check_classes(y: ArrayLike, copies: Labels | None = None) -> None:
    if not can_hold_out(y, copies):
        raise TableError(say("lab.few_rows"))

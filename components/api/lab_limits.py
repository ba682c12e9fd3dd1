"""How large a table the Lab takes."""

from numpy.typing import ArrayLike

from vfnn_core.arrays import Labels
from vfnn_core.data.splitting import can_hold_out
from vfnn_core.tables import TableError

from .own_data import MAX_POINTS

LIMITS = {"rows": MAX_POINTS, "columns": 100, "classes": 20}


def check_limits(**counts: int) -> None:
    for what, count in counts.items():
        if count > LIMITS[what]:
            way = "Untick some, or use" if what == "columns" else "Use"
            raise TableError(
                f"The Lab takes at most {LIMITS[what]} {what}, and this table has {count}. "
                f"{way} the command line: vfnn reproduce --data-dir FOLDER"
            )


def check_classes(y: ArrayLike, copies: Labels | None = None) -> None:
    if not can_hold_out(y, copies):
        raise TableError(
            "The Lab needs two classes of at least 3 different rows each, to hold some out."
        )

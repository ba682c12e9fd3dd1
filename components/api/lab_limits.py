"""How large a table the Lab takes."""

from vfnn_core.tables import TableError

from .own_data import MAX_POINTS

LIMITS = {"rows": MAX_POINTS, "columns": 100, "classes": 20}


def check_limits(**counts: int) -> None:
    for what, count in counts.items():
        if count > LIMITS[what]:
            raise TableError(
                f"The Lab takes at most {LIMITS[what]} {what}, and this table has {count}. "
                "Use the command line: vfnn reproduce --data-dir FOLDER"
            )

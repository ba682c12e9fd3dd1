"""The files that ``vfnn reproduce`` writes."""

import platform
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import sklearn

from vfnn_core.experiments import ON_GENERATED, ON_TABLES
from vfnn_core.experiments.data import Shape, Tables
from vfnn_core.experiments.jobs import Job
from vfnn_core.experiments.journal import Journal
from vfnn_core.experiments.summary import fit_rows, summary_rows
from vfnn_core.files import write_whole

from ..sheets import to_csv
from .outcome import Outcome
from .report import report

REPORT = "report.html"
_SCALING = (
    "Scaling is fitted on the training part only: to [0, 1] for VFNN with the dissertation’s "
    "settings, and to unit variance for every other model."
)


def sheets_of(experiment: str) -> tuple[str, str]:
    """The names of its table of fits, and of its summary."""
    return f"{experiment}.csv", f"{experiment}-summary.csv"


def write_output(
    folder: Path,
    plans: Mapping[str, Sequence[Job]],
    tables: Tables,
    journal: Journal,
    facts: Sequence[str],
) -> Path:
    """Two CSV files for each experiment, and the report, whose path is returned."""
    materials, texts = {}, {}
    for name, jobs in plans.items():
        done = [(job, journal[job]) for job in jobs]
        for sheet, rows in zip(sheets_of(name), (fit_rows, summary_rows), strict=True):
            texts[folder / sheet] = to_csv(rows(done))
        shapes: list[Shape | None] = [None] if name in ON_GENERATED else []
        shapes += [table.shape for table in tables.values() if name in ON_TABLES]
        materials[name] = [_material(jobs, journal, shape) for shape in shapes]
    software = (
        f"Python {platform.python_version()}, NumPy {np.__version__} and scikit-learn "
        f"{sklearn.__version__}, on {platform.system()} {platform.machine()}."
    )
    path = folder / REPORT
    texts[path] = report(materials, [*facts, _SCALING, software])
    write_whole({file: text.encode("utf-8", "replace") for file, text in texts.items()})
    return path


def _material(jobs: Sequence[Job], journal: Journal, shape: Shape | None) -> Outcome:
    own = [job for job in jobs if job.table_name == (shape and shape.name)]
    return Outcome(own, [journal[job] for job in own], shape)

"""``vfnn fit``: trains on a table, and says how well that went."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from vfnn_core import VFNNClassifier
from vfnn_core.data.splitting import hold_out
from vfnn_core.estimator.fitting import class_probabilities, fit_table
from vfnn_core.tables import Choices, Reading, parse_table
from vfnn_core.tables.messages import listed
from vfnn_core.training.loop import DivergenceError

from ._failures import explained

_OPTIONS = {
    "label": "add --label COLUMN",
    "sheet": "add --sheet SHEET",
    "features": "list the columns after --features",
    "text": "add --text encode",
    "missing": "add --missing fill",
}


def add(commands: Any) -> None:
    fit = commands.add_parser("fit", help="train on a table and report held-out accuracy")
    option = fit.add_argument
    option("file", metavar="FILE", help="a CSV, TSV, xlsx, ARFF, LIBSVM or Orange table")
    option("--sheet", help="a workbook's sheet, by name or position from 1")
    option("--label", metavar="COLUMN", help="the column of classes, likewise (default: the last)")
    option("--features", nargs="+", metavar="COLUMN", help="train on just these columns")
    option("--text", choices=["drop", "encode"], default="drop", help="columns of categories")
    option("--missing", choices=["drop", "fill"], default="drop", help="rows that have gaps")
    option("--out", metavar="MODEL.json", help="save the model here, for vfnn predict")
    option("--json", action="store_true", help="print the report as JSON")
    fit.set_defaults(run=_fit, resume="No model was saved. Run the same command to start again.")


def _fit(options: argparse.Namespace) -> None:
    encode, fill = options.text == "encode", options.missing == "fill"
    choices = Choices(
        options.label, options.sheet, options.features, encode, fill, options=_OPTIONS
    )
    with explained(options.file):
        table = parse_table(Path(options.file).read_bytes(), choices)
        if options.out is not None:
            _check_destination(Path(options.out), Path(options.file))
        try:
            model, report = _train(table, fill)
        except DivergenceError:
            sys.exit(f"{options.file}: Training diverged. Look for extreme values in the table.")
    if options.out is not None:
        with explained(options.out, "write"):
            model.save(options.out)
    with explained("the report", "write"):
        print(json.dumps(report) if options.json else _summary(report, options.out), flush=True)


def _check_destination(out: Path, table: Path) -> None:
    """Before training, which may take minutes."""
    if out.is_dir() or not out.parent.is_dir():
        sys.exit(f"Cannot write {out}: --out must name a file in a folder that exists.")
    if out.exists() and out.samefile(table):
        sys.exit(f"The model would overwrite the table {out}. Give --out another name.")


def _train(table: Reading, fill: bool) -> tuple[VFNNClassifier, dict[str, Any]]:
    train, test = hold_out(table.y)
    model, X = fit_table(table, train, fill=fill, random_state=0, verbose=sys.stderr.isatty())
    accuracy = majority_rate = None
    if len(test):
        predicted = model.classes_[class_probabilities(model, X[test]).argmax(axis=1)]
        accuracy = float(np.mean(predicted == table.y[test]))
        majority_rate = float(np.unique(table.y[test], return_counts=True)[1].max() / len(test))
    return model, {
        "rows": len(table.y),
        "features": list(table.columns),
        "label": table.label_name,
        "classes": [str(name) for name in model.classes_],
        "held_out": len(test),
        "accuracy": accuracy,
        "majority_rate": majority_rate,
        "notes": table.notes,
    }


def _summary(report: dict[str, Any], out: str | None) -> str:
    accuracy = "unknown, since no class has rows to spare"
    if report["held_out"]:
        accuracy = f"{report['accuracy']:.1%} (majority rate: {report['majority_rate']:.1%})"
    lines = [
        f"Rows: {report['rows']:,}, with {report['held_out']:,} held out",
        f"Features: {listed(report['features'], 40)}",
        f"Label: {report['label']}",
        f"Classes: {listed(report['classes'], 40)}",
        f"Held-out accuracy: {accuracy}",
        *(f"Note: {note}" for note in report["notes"]),
        f"Saved the model as {out}." if out else "To keep the model, add --out MODEL.json.",
    ]
    return "\n".join(lines)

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
from vfnn_core.tables.messages import counted, listed
from vfnn_core.training.loop import DivergenceError

from ._destination import MODEL, check_destination
from ._failures import explained

_OPTIONS = {
    "label": "add --label COLUMN",
    "sheet": "add --sheet SHEET",
    "features": "list the columns after --features",
    "text": "leave out --text drop",
    "missing": "leave out --missing drop",
    "encoding": "add --encoding NAME",
}


def add(commands: Any) -> None:
    fit = commands.add_parser("fit", help="train on a table and report held-out accuracy")
    option = fit.add_argument
    option("file", metavar="FILE", help="a text table, a workbook, or an ARFF or LIBSVM file")
    option("--sheet", help="the sheet of a workbook, by name or by position from 1")
    option(
        "--label",
        metavar="COLUMN",
        help="the column of classes, by name or position (default: the last)",
    )
    option("--features", nargs="+", metavar="COLUMN", help="train on only these columns")
    option("--encoding", metavar="NAME", help="the encoding of a text file, such as windows-1252")
    option(
        "--text", choices=["encode", "drop"], default="encode", help="what to do with text columns"
    )
    option(
        "--missing", choices=["fill", "drop"], default="fill", help="what to do with missing values"
    )
    option("--class-weight", choices=["balanced"], help="make rare classes count as much as others")
    option("--out", metavar="MODEL.json", help="save the model here, for vfnn predict")
    option("--json", action="store_true", help="print the report as JSON")
    fit.set_defaults(run=_fit, resume="No model was saved. Run the same command to start again.")


def _fit(options: argparse.Namespace) -> None:
    encode, fill = options.text == "encode", options.missing == "fill"
    choices = Choices(
        options.label,
        options.sheet,
        options.features,
        encode,
        fill,
        options.encoding,
        options=_OPTIONS,
    )
    if options.out is not None:
        check_destination(Path(options.out), MODEL, [Path(options.file)])
    with explained(options.file):
        table = parse_table(Path(options.file).read_bytes(), choices)
        try:
            model, report = _train(table, fill, options.class_weight)
        except DivergenceError:
            sys.exit(f"{options.file}: Training diverged. Look for extreme values in the table.")
    if options.out is not None:
        with explained(options.out, "write"):
            model.save(options.out)
    with explained("the report", "write"):
        print(json.dumps(report) if options.json else _summary(report, options.out), flush=True)


def _train(
    table: Reading, fill: bool, class_weight: str | None
) -> tuple[VFNNClassifier, dict[str, Any]]:
    copies, notes = table.copies, list(table.notes)
    if repeated := len(copies) - len(np.unique(copies)):
        notes.append(
            f"The table has {counted(repeated, 'row')} repeating another row. A row and its "
            "copies are either all used for training or all held out."
        )
    train, test = hold_out(table.y, copies=copies)
    arguments = {"class_weight": class_weight, "verbose": sys.stderr.isatty(), "random_state": 0}
    model, X = fit_table(table, train, fill=fill, **arguments)
    accuracy, majority_rate, truth = None, None, table.y[test]
    recall: dict[str, float | None] = dict.fromkeys(map(str, model.classes_))
    if len(test):
        chances = class_probabilities(model.to_file(), X[test])
        right = model.classes_[chances.argmax(axis=1)] == truth
        classes, counts = np.unique(truth, return_counts=True)
        accuracy, majority_rate = float(right.mean()), float(counts.max() / len(test))
        recall |= {str(name): float(right[truth == name].mean()) for name in classes}
        if not class_weight and recall[str(classes[counts.argmin()])] == 0 < np.ptp(counts):
            notes.append(
                "No held-out row of the rarest class was classified correctly. To make that class "
                "count as much as the others, add --class-weight balanced."
            )
    return model, {
        "rows": len(table.y),
        "features": list(table.columns),
        "label": table.label_name,
        "classes": [str(name) for name in model.classes_],
        "held_out": len(test),
        "accuracy": accuracy,
        "majority_rate": majority_rate,
        "recall": recall,
        "notes": notes,
    }


def _summary(report: dict[str, Any], out: str | None) -> str:
    accuracy = "unknown, because no class has enough rows to hold any out"
    if report["held_out"]:
        accuracy = f"{report['accuracy']:.1%} (majority rate: {report['majority_rate']:.1%})"
    recall = [
        f"{name} {'unknown' if share is None else format(share, '.1%')}"
        for name, share in report["recall"].items()
    ]
    lines = [
        f"Rows: {report['rows']:,}, with {report['held_out']:,} held out",
        f"Features: {listed(report['features'], 40)}",
        f"Label: {report['label']}",
        f"Classes: {listed(report['classes'], 40)}",
        f"Held-out accuracy: {accuracy}",
        f"Recall by class: {listed(recall, 40)}",
        *(f"Note: {note}" for note in report["notes"]),
        f"The model was saved as {out}." if out else "To keep the model, add --out MODEL.json.",
    ]
    return "\n".join(lines)

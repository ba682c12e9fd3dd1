"""``vfnn fit``: trains on a table, and says how well that went."""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vfnn_core.data.scaling import is_constant
from vfnn_core.data.splitting import hold_out, strata
from vfnn_core.estimator.fitting import fit_table, predictions
from vfnn_core.estimator.predictor import Predictor
from vfnn_core.tables import Choices, Reading, TableError, parse_table
from vfnn_core.tables.labels import check_target
from vfnn_core.tables.messages import counted, listed, quoted
from vfnn_core.tables.numeric import Values
from vfnn_core.training.loop import DivergenceError

from ._destination import MODEL, check_destination
from ._failures import explained

_OPTIONS = {
    "label": "add --label COLUMN",
    "classify": "add --task classify",
    "regress": "add --task regress",
    "sheet": "add --sheet SHEET",
    "features": "list the columns after --features",
    "text": "leave out --text drop",
    "missing": "leave out --missing drop",
    "encoding": "add --encoding NAME",
}


def add(commands: Any) -> None:
    fit = commands.add_parser("fit", help="train on a table and report the held-out score")
    option = fit.add_argument
    option("file", metavar="FILE", help="a text table, a workbook, or an ARFF or LIBSVM file")
    option("--sheet", help="the sheet of a workbook, by name or by position from 1")
    option(
        "--label",
        metavar="COLUMN",
        help="the column to predict, by name or position (default: the last)",
    )
    option(
        "--task",
        choices=["classify", "regress"],
        help="predict classes or a number (default: regress if the label is continuous)",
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
        options.task or "auto",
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
) -> tuple[Predictor, dict[str, Any]]:
    copies, notes = table.copies, list(table.notes)
    if repeated := len(copies) - len(np.unique(copies)):
        notes.append(
            f"The table has {counted(repeated, 'row')} repeating another row. A row and its "
            "copies are either all used for training or all held out."
        )
    train, test = hold_out(strata(table.y), copies=copies)
    arguments: dict[str, Any] = {"verbose": sys.stderr.isatty(), "random_state": 0}
    if table.task == "classify":
        arguments["class_weight"] = class_weight
    elif class_weight:
        raise TableError(
            f"The label {quoted(table.label_name)} is read as a number, so it has no classes to "
            "weight. Leave out --class-weight, or add --task classify."
        )
    else:
        check_target(table.label_name, table.y[train])
    model, X = fit_table(table, train, fill=fill, **arguments)
    file, truth = model.to_file(), table.y[test]
    answers = predictions(file, X[test]) if len(test) else np.empty((0, 1))
    if file.target:
        scores = _errors(answers[:, 0], truth)
    else:
        scores = _accuracies(np.array(file.classes), answers, truth, [] if class_weight else notes)
    about = {"rows": len(table.y), "features": list(table.columns), "label": table.label_name}
    return model, about | {"task": table.task, "held_out": len(test), **scores, "notes": notes}


@np.errstate(all="ignore")
def _errors(predicted: Values, truth: Values) -> dict[str, Any]:
    """None for a score that the rows do not define."""
    error = math.hypot(*(predicted - truth))  # unlike a sum of squares, in any unit
    varies = len(truth) and not is_constant(truth)
    r2 = 1 - np.square(error / math.hypot(*(truth - truth.mean()))) if varies else np.nan
    scores = {"r2": r2, "rmse": error / np.sqrt(len(truth))}
    return {name: float(score) if np.isfinite(score) else None for name, score in scores.items()}


def _accuracies(
    names: NDArray[Any], chances: Values, truth: NDArray[Any], advice: list[str]
) -> dict[str, Any]:
    accuracy, majority_rate = None, None
    recall: dict[str, float | None] = dict.fromkeys(map(str, names))
    if len(truth):
        right = names[chances.argmax(axis=1)] == truth
        classes, counts = np.unique(truth, return_counts=True)
        accuracy, majority_rate = float(right.mean()), float(counts.max() / len(truth))
        recall |= {str(name): float(right[truth == name].mean()) for name in classes}
        if recall[str(classes[counts.argmin()])] == 0 < np.ptp(counts):
            advice.append(
                "No held-out row of the rarest class was classified correctly. To make that class "
                "count as much as the others, add --class-weight balanced."
            )
    scores = {"accuracy": accuracy, "majority_rate": majority_rate, "recall": recall}
    return {"classes": list(recall), **scores}


def _summary(report: dict[str, Any], out: str | None) -> str:
    lines = [
        f"Rows: {report['rows']:,}, with {report['held_out']:,} held out",
        f"Features: {listed(report['features'], 40)}",
        f"Label: {report['label']}",
        *(_error_lines if report["task"] == "regress" else _accuracy_lines)(report),
        *(f"Note: {note}" for note in report["notes"]),
        f"The model was saved as {out}." if out else "To keep the model, add --out MODEL.json.",
    ]
    return "\n".join(lines)


def _error_lines(report: dict[str, Any]) -> list[str]:
    r2, rmse = report["r2"], report["rmse"]
    unknown = "unknown, because the held-out rows are too few, too alike or too extreme"
    return [
        "Task: regression",
        f"Held-out R-squared: {unknown if r2 is None else format(r2, '.3f')}",
        f"Held-out root mean squared error: {unknown if rmse is None else format(rmse, '.4g')}",
    ]


def _accuracy_lines(report: dict[str, Any]) -> list[str]:
    accuracy = "unknown, because no class has enough rows to hold any out"
    if report["held_out"]:
        accuracy = f"{report['accuracy']:.1%} (majority rate: {report['majority_rate']:.1%})"
    recall = [
        f"{name} {'unknown' if share is None else format(share, '.1%')}"
        for name, share in report["recall"].items()
    ]
    return [
        f"Classes: {listed(report['classes'], 40)}",
        f"Held-out accuracy: {accuracy}",
        f"Recall by class: {listed(recall, 40)}",
    ]

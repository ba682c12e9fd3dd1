"""``vfnn predict``: a saved model's class and probabilities for each row of a table."""

import argparse
import csv
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from vfnn_core import VFNNClassifier
from vfnn_core.estimator.fitting import class_probabilities
from vfnn_core.estimator.matching import read_rows
from vfnn_core.tables import Choices
from vfnn_core.tables.messages import counted, listed
from vfnn_core.tables.numeric import Values

from ..sheets import as_text
from ._failures import explained

_OPTIONS = {"sheet": "add --sheet SHEET", "encoding": "add --encoding NAME"}


def add(commands: Any) -> None:
    predict = commands.add_parser("predict", help="write a model's predictions as CSV")
    predict.add_argument("model", metavar="MODEL.json", help="a model that vfnn fit saved")
    predict.add_argument("file", metavar="FILE", help="a table with the model's columns")
    predict.add_argument("--sheet", help="the sheet of a workbook, by name or by position from 1")
    predict.add_argument(
        "--encoding", metavar="NAME", help="the encoding of a text file, such as windows-1252"
    )
    predict.add_argument(
        "--keep", nargs="+", default=[], metavar="COLUMN", help="copy these columns, such as an ID"
    )
    predict.set_defaults(run=_predict)


def _predict(options: argparse.Namespace) -> None:
    with explained(options.model):
        try:
            model = VFNNClassifier.load(options.model).to_file()
        except ValueError as error:
            sys.exit(f"{error} Make a model with: vfnn fit FILE --out MODEL.json")
    with explained(options.file):
        choices = Choices(sheet=options.sheet, encoding=options.encoding, options=_OPTIONS)
        content = Path(options.file).read_bytes()
        X, lines, kept, notes = read_rows(content, model, choices, options.keep)
        probabilities = class_probabilities(model, X)
    if len(unknown := np.flatnonzero(np.isnan(probabilities).any(axis=1))):
        notes.append(
            f"The prediction is empty for {counted(len(unknown), 'row')} with a missing or "
            f"unusable value, at line {listed([str(lines[row]) for row in unknown])}."
        )
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    with explained("the predictions", "write"):
        _write([str(name) for name in model.classes], probabilities, kept)


def _write(classes: list[str], probabilities: Values, kept: Mapping[str, Sequence[str]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow([*map(as_text, kept), "class", *(f"p({name})" for name in classes)])
    names = [as_text(name) for name in classes]
    for row, *cells in zip(probabilities, *kept.values(), strict=True):
        answer = [names[row.argmax()], *(f"{each:.6f}" for each in row)]
        writer.writerow(
            [*map(as_text, cells), *([""] * len(answer) if np.isnan(row).any() else answer)]
        )
    sys.stdout.flush()

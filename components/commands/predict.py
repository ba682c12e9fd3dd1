"""``vfnn predict``: a saved model's prediction for each row of a table."""

import argparse
import csv
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from vfnn_core.estimator.base import load_with
from vfnn_core.estimator.file import ModelFile
from vfnn_core.estimator.fitting import estimator_of, predictions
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
            model = load_with(estimator_of, options.model).to_file()
        except ValueError as error:
            sys.exit(f"{error} Make a model with: vfnn fit FILE --out MODEL.json")
    with explained(options.file):
        choices = Choices(sheet=options.sheet, encoding=options.encoding, options=_OPTIONS)
        content = Path(options.file).read_bytes()
        X, lines, kept, notes = read_rows(content, model, choices, options.keep)
        answers = predictions(model, X)
    if len(unknown := np.flatnonzero(~np.isfinite(answers).all(axis=1))):
        notes.append(
            f"The prediction is empty for {counted(len(unknown), 'row')} with a missing or "
            f"unusable value, at line {listed([str(lines[row]) for row in unknown])}."
        )
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    with explained("the predictions", "write"):
        _write(model, answers, kept)


def _write(model: ModelFile, answers: Values, kept: Mapping[str, Sequence[str]]) -> None:
    target, names = model.target, [as_text(str(name)) for name in model.classes]
    header = ["prediction"] if target else ["class", *(f"p({name})" for name in model.classes)]
    # Six digits of the target's spread, however far from 0 it lies.
    digits = 6 + len(f"{abs(target.offset) / target.scale:.0f}") if target else 0
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow([*map(as_text, kept), *header])
    for row, *cells in zip(answers, *kept.values(), strict=True):
        if not np.isfinite(row).all():
            answer = [""] * len(header)
        elif target:
            answer = [f"{row[0]:.{digits}g}"]
        else:
            answer = [names[row.argmax()], *(f"{each:.6f}" for each in row)]
        writer.writerow([*map(as_text, cells), *answer])
    sys.stdout.flush()

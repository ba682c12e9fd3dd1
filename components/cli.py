"""The ``vfnn`` command. Each module in ``commands`` is one subcommand."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NoReturn

from .terminal import PlainStream, plain


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that worked once would have to keep working, whatever options are added.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        super().error(plain(message))


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # labels may be in any script, on any code page
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = Namespace(resume="Run the same command to start again.")
    try:
        _run(_parser().parse_args(arguments, options))
    except KeyboardInterrupt:
        print(f"Interrupted. {options.resume}", file=sys.stderr)
        sys.exit(130)


def _run(options: Namespace) -> None:
    """No control character is printed, except in data that goes to a pipe or a file."""
    is_data = options.command == "predict" or vars(options).get("json")
    out: Any = sys.stdout if is_data and not sys.stdout.isatty() else PlainStream(sys.stdout)
    errors: Any = PlainStream(sys.stderr)
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            options.run(options)
    except SystemExit as end:
        sys.exit(plain(end.code) if isinstance(end.code, str) else end.code)


def _parser() -> ArgumentParser:
    # These take seconds to load, in which Ctrl-C may come.
    from .commands import export, fit, grade, lessons, predict, reproduce, serve

    parser = _Parser(prog="vfnn", description="Vector Field Neural Networks")
    commands = parser.add_subparsers(dest="command", required=True)
    for command in (serve, export, lessons, grade, fit, predict, reproduce):
        command.add(commands)
    return parser

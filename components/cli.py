"""The ``vfnn`` command. Each module in ``commands`` is one subcommand."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import Any, NoReturn

from .terminal import PlainStream, plain

COMMANDS = ("serve", "export", "lessons", "grade", "fit", "predict", "reproduce")


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that worked once would have to keep working, whatever options are added.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        super().error(plain(message))


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # labels may be in any script, on any code page
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    options = Namespace(resume="Run the same command to start again.")
    try:
        _run(_parser(arguments).parse_args(arguments, options))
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


def _parser(arguments: Sequence[str]) -> ArgumentParser:
    """The commands take seconds to load, so it has only the one that is named, if one is."""
    parser = _Parser(prog="vfnn", description="Vector Field Neural Networks")
    listed = "{" + ",".join(COMMANDS) + "}"
    commands = parser.add_subparsers(dest="command", required=True, metavar=listed)
    for name in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        import_module(f".commands.{name}", __package__).add(commands)
    return parser

"""The ``vfnn`` command. Each module in ``commands`` is one subcommand."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial

# An abbreviation that worked once would have to keep working, whatever options are added.
_Parser = partial(ArgumentParser, allow_abbrev=False)


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # labels may be in any script, on any code page
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = Namespace(resume="Run the same command to start again.")
    try:
        _parser().parse_args(arguments, options).run(options)
    except KeyboardInterrupt:
        print(f"Interrupted. {options.resume}", file=sys.stderr)
        sys.exit(130)


def _parser() -> ArgumentParser:
    # These take seconds to load, in which Ctrl-C may come.
    from .commands import export, fit, grade, lessons, predict, reproduce, serve

    parser = _Parser(prog="vfnn", description="Vector Field Neural Networks")
    commands = parser.add_subparsers(dest="command", required=True, parser_class=_Parser)  # type: ignore[call-overload]
    for command in (serve, export, lessons, grade, fit, predict, reproduce):
        command.add(commands)
    return parser

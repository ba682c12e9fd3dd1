"""The ``vfnn`` command. Each module in ``commands`` is one subcommand."""

import argparse
import pkgutil
from collections.abc import Sequence
from importlib import import_module

from . import commands


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="vfnn", description="Vector Field Neural Networks")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for module in pkgutil.iter_modules(commands.__path__):
        if not module.name.startswith("_"):
            import_module(f"{commands.__name__}.{module.name}").add(subparsers)
    options = parser.parse_args(arguments)
    options.run(options)

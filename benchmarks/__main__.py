"""``python -m benchmarks [NAME ...]`` runs the named benchmarks, or the quick ones."""

import argparse
from importlib import import_module

from threadpoolctl import threadpool_limits

QUICK = ["accuracy", "cures", "page", "growth"]
SLOW = [
    "speed",
    "tables",
    "regression",
    "generation",
    "boosting",
    "upload",
    "exported",
    "homework",
    "load",
    "cost",
    "tab_memory",
    "server_memory",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(QUICK + SLOW))
names = parser.parse_args().names or QUICK
if unknown := set(names) - {*QUICK, *SLOW}:
    parser.error(f"no benchmark is called {', '.join(unknown)}")
for name in names:
    print(f"\n## {name}\n")
    module = import_module(f"benchmarks.{name}")
    with threadpool_limits(1):
        module.main()

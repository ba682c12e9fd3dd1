"""``vfnn reproduce``: the dissertation's experiments, as an HTML report and CSV tables."""

import argparse
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from vfnn_core.experiments import PLANS, parallel
from vfnn_core.experiments.data import Tables
from vfnn_core.experiments.jobs import Job
from vfnn_core.experiments.journal import Journal
from vfnn_core.experiments.protocols import FULL, SHORT

from ..lab.gathering import gather
from ..lab.output import REPORT, sheets_of, write_output
from ._destination import Kind, check_destination
from ._failures import explained

_RESUME = "The finished fits are kept. Run the same command again to continue."
_JOURNAL = "journal.jsonl"
_KINDS = {
    _JOURNAL: Kind("a journal of fits", rb'\s*\["[0-9a-f]{24}", \[|\[("[0-9a-f]{0,24}"?,? ?)?$'),
    REPORT: Kind("a report from vfnn reproduce", rb"(?s)<!doctype html>.{,99}<title>Vector Field"),
}
_SHEET = Kind(
    "a table from vfnn reproduce",
    rb"(\w+,)*(seed,(\w+,)*diverged\b|seeds,\w+_mean,\w+_sd\b)",
)


def add(commands: Any) -> None:
    parser = commands.add_parser("reproduce", help="repeat the dissertation's experiments")
    option = parser.add_argument
    option("--full", action="store_true", help="run the whole protocol, which takes hours")
    option(
        "--out",
        type=Path,
        default=Path("vfnn-report"),
        metavar="DIR",
        help="where the report goes, and where a run resumes from (default: vfnn-report)",
    )
    option("--data-dir", type=Path, metavar="DIR", help="use every table in this folder")
    option("--openml", action="store_true", help="download Banknote, Ionosphere and Pima")
    option("--only", nargs="+", choices=PLANS, default=PLANS, help="run only these experiments")
    option("--seeds", type=_count, metavar="N", help="repeat every fit with this many seeds")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", type=_count, metavar="N", help="worker processes (default: one for each core)")
    where("--scheduler", metavar="ADDRESS", help="run on this Dask cluster (needs Dask)")
    parser.set_defaults(run=_run, resume=_RESUME)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, at least 1; got {text!r}")
    return int(text)


def _run(options: argparse.Namespace) -> None:
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that workers end too
    try:
        _reproduce(options)
    except OSError as error:
        sys.exit(f"Stopped: {error}. {_RESUME}")
    finally:
        signal.signal(signal.SIGTERM, before)


def _reproduce(options: argparse.Namespace) -> None:
    _check_folder(options)
    try:
        tables, notes = gather(options.data_dir, options.openml)
    except ValueError as error:
        sys.exit(str(error))
    print(*notes, sep="\n", flush=True)
    protocol = FULL if options.full else SHORT
    if options.seeds:
        protocol = protocol.with_seeds(options.seeds)
    shapes = [table.shape for table in tables.values()]
    plans = {name: plan(protocol, shapes) for name, plan in PLANS.items() if name in options.only}

    options.out.mkdir(parents=True, exist_ok=True)
    journal = Journal(options.out / _JOURNAL, tables)
    _work(plans, tables, journal, options)
    size = "The dissertation’s protocol" if options.full else "A short protocol (see --full)"
    seeds = f", with --seeds {options.seeds}" if options.seeds else ""
    fits = f"{size}{seeds}: {sum(map(len, plans.values())):,} fits."
    with explained(f"the report in {options.out}", "write", _RESUME):
        path = write_output(options.out, plans, tables, journal, [fits, *notes])
    print(f"The report is {path}, and the CSV tables are in the same folder.")


def _check_folder(options: argparse.Namespace) -> None:
    out, data = options.out, options.data_dir
    if not out.exists():
        return
    if not out.is_dir():
        sys.exit(f"{out} is a file, and --out must name a folder.")
    inputs = list(data.iterdir()) if data and data.is_dir() else []
    if inputs and out.samefile(data):
        sys.exit("--out must not be the --data-dir: the next run would read the results as data.")
    sheets = {sheet: _SHEET for name in options.only for sheet in sheets_of(name)}
    for name, kind in (_KINDS | sheets).items():
        check_destination(out / name, kind, inputs)


def _work(
    plans: Mapping[str, Sequence[Job]],
    tables: Tables,
    journal: Journal,
    options: argparse.Namespace,
) -> None:
    total = sum(map(len, plans.values()))
    pending = [job for jobs in plans.values() for job in jobs if job not in journal]
    done = total - len(pending)
    print(f"{total:,} fits" + (f", {done:,} of them done already." if done else "."), flush=True)
    if not pending:
        return
    with ExitStack() as stack:
        try:
            count, run = stack.enter_context(parallel.workers(options.jobs, options.scheduler))
        except ImportError:
            sys.exit('--scheduler needs Dask. Install it with: pip install "dask[distributed]"')
        except (OSError, ValueError) as error:
            sys.exit(f"Cannot use the Dask scheduler at {options.scheduler}: {error}")
        if options.full:
            expected = _in_words(parallel.expected_seconds(pending, tables) / count)
            print(f"Expect about {expected}, running {count} at a time.", flush=True)
        bar = stack.enter_context(tqdm(total=total, initial=done, unit="fit", mininterval=0.5))
        for job, result in stack.enter_context(closing(run(pending, tables))):
            journal[job] = result
            bar.update()


def _in_words(seconds: float) -> str:
    if seconds < 100:
        return f"{max(2, seconds):.0f} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:.1f} hours"

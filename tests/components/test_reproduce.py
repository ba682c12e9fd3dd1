import csv
import re
import signal
import subprocess
import sys
import time
from dataclasses import replace
from itertools import islice
from urllib.error import URLError

import numpy as np
import psutil
import pytest
from distributed import Client
from sklearn.datasets import load_iris, load_wine

from components.cli import main
from components.commands import reproduce
from scripts.harness import ROOT
from vfnn_core.experiments import parallel
from vfnn_core.experiments.protocols import SHORT, Effort

EFFORTS = ("learning_rate", "regularization", "grid", "cost", "comparison", "overfitting")
TINY = replace(SHORT, **dict.fromkeys(EFFORTS, Effort(2, 5)), grid_side=2, cost_sizes=(1, 5))
UNTIMED = ("learning-rate", "regularization", "grid", "comparison", "overfitting")


@pytest.fixture(scope="module", autouse=True)
def tiny_protocols():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reproduce, "SHORT", TINY)
        patch.setattr(reproduce, "FULL", TINY)
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables")
    rows = np.column_stack(load_iris(return_X_y=True))
    np.savetxt(path / "=iris & co.csv", rows, "%g", ";", header="a;b;c;d;kind", comments="")
    (path / "one class.csv").write_text("a,b,kind\n" + "1,2,x\n3,5,x\n" * 5)
    (path / "README.md").write_text("Not a table.")
    return path


@pytest.fixture
def dask(tmp_path):
    """Starts a part of one cluster, and returns its process."""
    shared = ["--scheduler-file", tmp_path / "scheduler.json", "--host", "127.0.0.1"]
    shared += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    processes = []

    def start(*part):
        processes.append(subprocess.Popen([sys.executable, "-m", "dask", *part, *shared], cwd=ROOT))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def run(out, *options):
    main(["reproduce", "--out", str(out), *map(str, options)])
    return out


def sheets(out):
    return [(out / f"{name}.csv").read_text("utf-8") for name in UNTIMED]


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def alone(tmp_path_factory, folder):
    return run(tmp_path_factory.mktemp("out"), "--data-dir", folder, "--jobs", 1)


def test_the_report_has_every_experiment_and_says_what_was_left_out(alone):
    text = (alone / "report.html").read_text("utf-8")
    page = re.sub(r"<script.*?</script>", "", text, flags=re.DOTALL)
    assert page.count("<figure") == 7
    assert "<h3>=iris &amp; co: 150 rows, 4 columns, 3 classes</h3>" in page
    assert "one class.csv was left out" in page
    assert "README.md" in page
    assert {row["table"] for row in rows(alone / "grid.csv")} == {"'=iris & co"}


def test_the_summary_is_the_mean_and_deviation_of_the_fits(alone):
    fits, summary = rows(alone / "comparison.csv"), rows(alone / "comparison-summary.csv")
    assert len(summary) == 6
    for row in summary:
        own = [float(f["mse"]) for f in fits if all(f[k] == row[k] for k in ("model", "settings"))]
        expected = pytest.approx([np.mean(own), np.std(own, ddof=1)], abs=1e-6)
        assert [float(row["mse_mean"]), float(row["mse_sd"])] == expected


def test_two_workers_give_the_same_results(tmp_path, folder, alone):
    assert sheets(run(tmp_path, "--data-dir", folder, "--jobs", 2)) == sheets(alone)


def test_an_interrupted_run_does_only_what_is_left(tmp_path, folder, alone, monkeypatch, capsys):
    real, asked = parallel.run, []

    def interrupted_once(jobs, tables, count):
        asked.append(jobs)
        if len(asked) == 1:
            yield from real(list(islice(jobs, 20)), tables)
            raise KeyboardInterrupt
        yield from real(jobs, tables)

    monkeypatch.setattr(parallel, "run", interrupted_once)
    with pytest.raises(SystemExit, match="130"):
        run(tmp_path, "--data-dir", folder, "--jobs", 1)
    assert "same command again" in capsys.readouterr().err
    assert sheets(run(tmp_path, "--data-dir", folder, "--jobs", 1)) == sheets(alone)
    assert asked[1] == asked[0][20:]


def stopped(out, stop, *options):
    """Calls ``stop`` on a real process once a fit is done. Gives its status and its last words."""
    code = "from vfnn_core.experiments import parallel; from components.cli import main\n"
    code += "parallel._CONNECT_SECONDS = 2; parallel._WORKER_SECONDS = 1; main()"
    command = [sys.executable, "-c", code, "reproduce", "--out", out, *options]
    journal = out / "journal.jsonl"
    with psutil.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (journal.exists() and journal.read_text()):
            time.sleep(0.05)
        stop(process)
        said = process.communicate(timeout=60)[1]
    assert not re.search("Traceback|Warning", said), said
    assert "Run the same command again" in said
    assert journal.read_text().endswith("]]\n")
    return process.returncode, said.splitlines()[-1]


def workers_of(process):
    return [each for each in process.children() if "spawn_main" in " ".join(each.cmdline())]


def ctrl_c(process):
    for each in [*workers_of(process), process]:
        each.send_signal(signal.SIGINT)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize(
    ("stop", "jobs", "status", "words"),
    [
        (lambda process: process.terminate(), "1", 130, "Interrupted"),
        (ctrl_c, "2", 130, "Interrupted"),
        (lambda process: workers_of(process)[0].kill(), "2", 1, "a worker was killed"),
    ],
    ids=["terminated", "Ctrl-C", "a killed worker"],
)
def test_a_stopped_process_keeps_its_results_and_says_so(tmp_path, stop, jobs, status, words):
    found, said = stopped(tmp_path, stop, "--jobs", jobs)
    assert (found, words in said) == (status, True)


def test_a_cluster_gives_the_same_results_and_a_killed_last_worker_or_scheduler_is_named(
    tmp_path, folder, alone, dask
):
    one_thread = ["worker", "--nthreads", "1", "--no-nanny"]
    scheduler, worker = dask("scheduler", "--port", "0"), dask(*one_thread)
    with Client(scheduler_file=tmp_path / "scheduler.json", set_as_default=False) as client:
        client.wait_for_workers(1, timeout=60)
        option = ["--scheduler", client.scheduler.address]
        assert sheets(run(tmp_path / "whole", "--data-dir", folder, *option)) == sheets(alone)
        [executed] = client.run(lambda dask_worker: dask_worker.state.executed_count).values()
        assert executed == len((alone / "journal.jsonl").read_text().splitlines())

        status, said = stopped(tmp_path / "worker", lambda _: worker.kill(), *option)
        assert (status, "no worker" in said) == (1, True)
        dask(*one_thread)
        client.wait_for_workers(1, timeout=60)
    status, said = stopped(tmp_path / "scheduler", lambda _: scheduler.kill(), *option)
    assert (status, "scheduler was lost" in said) == (1, True)


def test_full_says_how_long_it_expects_and_the_bundled_tables_are_the_default(tmp_path, capsys):
    run(tmp_path, "--full", "--only", "grid", "--seeds", 1, "--jobs", 1)
    assert re.search(r"Expect about \d+ seconds", capsys.readouterr().out)
    found = {(row["table"], row["seed"]) for row in rows(tmp_path / "grid.csv")}
    assert found == {("iris", "0"), ("wine", "0"), ("breast cancer", "0")}


def test_openml_is_asked_for_the_three_tables_that_it_has(tmp_path, monkeypatch):
    """A stand-in answers as ``fetch_openml`` does, with labels as strings."""
    asked = []

    def stand_in(*, data_id, return_X_y, as_frame, parser):
        asked.append(data_id)
        X, y = load_wine(return_X_y=return_X_y, as_frame=as_frame)
        return X, np.where(y, "g", "b").astype(object)

    monkeypatch.setattr("sklearn.datasets.fetch_openml", stand_in)
    run(tmp_path, "--openml", "--only", "grid", "--seeds", 1, "--jobs", 1)
    assert asked == [1462, 59, 37]
    names = {row["table"] for row in rows(tmp_path / "grid.csv")}
    assert names == {"banknote", "ionosphere", "pima"}


def test_what_cannot_be_done_gets_a_message(tmp_path, monkeypatch):
    def offline(**_):
        raise URLError("no route")

    monkeypatch.setattr("sklearn.datasets.fetch_openml", offline)
    monkeypatch.setitem(sys.modules, "distributed", None)
    for options, message in [
        (["--data-dir", tmp_path / "none"], "must be a folder"),
        (["--data-dir", tmp_path], "has no table"),
        (["--openml"], "Cannot download banknote"),
        (["--scheduler", "inproc://none"], "needs Dask"),
    ]:
        with pytest.raises(SystemExit, match=message):
            run(tmp_path, *options)

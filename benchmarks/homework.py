"""``vfnn grade`` on a class of sixty, whose runs were trained with other rounding.

Each student takes the solution, changes its learning rate at an epoch of their own, and hands in
the first keyframe that meets the goal, as the page does. That leaves no margin.
"""

import csv
import json
import os
import subprocess
import sys
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from components.api.homework import FORMAT
from components.api.saved_runs import Run
from components.cli import main as vfnn
from components.lessons.conditions import shortfall
from components.lessons.format import Lesson, Step
from components.lessons.loading import load_lessons
from components.lessons.measures import OFTEN, keyframes
from components.lessons.steps import opened
from scripts.harness import OLD_PROCESSOR

from .report import table

STUDENTS, LESSONS = 60, ("regularizers", "folding", "neural-odes")
CLASSES = (1000, 4000, 16_000)


def _solve(lesson: Lesson, step: Step, student: int) -> dict[str, Any]:
    if not (task := step.challenge):
        return {}
    run = Run.model_validate(opened(lesson, step, task.solution)["runs"][0])
    first = run.segments[0]
    before = first.replace(lr=0.9 * first.live["lr"])  # so that no two runs are the same
    run = run.replace(segments=[before, first.replace(start=1 + student)])
    for frame in keyframes(run, run.settings.stop, OFTEN):
        if not shortfall(task.goal, frame):
            moment = {"when": "", "helped": False, "epoch": frame["epoch"]}
            return {"challenge": moment | {"runs": [run.model_dump()]}}
    return {}


def hand_in(address: str, folder: str) -> None:
    lesson = load_lessons().lessons[address]
    for student in range(STUDENTS):
        steps = {s.id: _solve(lesson, s, student) for s in lesson.steps if s.exercises}
        who = {"name": f"{student}", "sitting": f"{student}", "saved": "2027-01-01T00:00Z"}
        content = {"format": FORMAT, "format_version": 1, "lesson": address, "steps": steps}
        Path(folder, f"{student}.json").write_text(json.dumps(content | who))


def _growth() -> None:
    """Of a lesson whose challenges nobody solved, so that nothing is trained."""
    lesson, rows = load_lessons().lessons[LESSONS[0]], []
    steps = {step.id: {"predict": "?"} for step in lesson.steps if step.exercises}
    content = {"format": FORMAT, "format_version": 1, "lesson": LESSONS[0], "steps": steps}
    for size in CLASSES:
        with TemporaryDirectory() as folder:
            with ZipFile(source := Path(folder, "class.zip"), "w") as archive:
                for student in map(str, range(size)):
                    who = {"name": student, "sitting": student, "saved": "2027-01-01T00:00Z"}
                    archive.writestr(f"{student}/answers.json", json.dumps(content | who))
            start = time.process_time()
            with redirect_stdout(StringIO()):
                vfnn(["grade", str(source), "--out", os.devnull])
            rows.append([size, f"{1000 * (time.process_time() - start) / size:.2f}"])
    table(["Hand-ins", "Processor time for each, ms"], rows)


def main() -> None:
    rows = []
    for address in LESSONS:
        with TemporaryDirectory() as folder:
            write = f"from {__name__} import hand_in; hand_in({address!r}, {folder!r})"
            subprocess.run(
                [sys.executable, "-c", write], env=os.environ | OLD_PROCESSOR, check=True
            )
            marks, start = Path(folder, "marks.csv"), time.perf_counter()
            command = [sys.executable, "-c", "from components.cli import main; main()"]
            subprocess.run(
                [*command, "grade", folder, "--out", marks], capture_output=True, check=True
            )
            seconds = time.perf_counter() - start
            cells = [cell for row in csv.reader(marks.read_text().splitlines()) for cell in row]
        rows.append(
            [address, cells.count("solved"), cells.count("not confirmed"), f"{seconds:.0f}"]
        )
    table(["Lesson", "Solved", "Not confirmed", "Seconds"], rows)
    _growth()

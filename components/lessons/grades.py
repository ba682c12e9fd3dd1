"""A class's marks: a row for each student, and what the class got wrong."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from joblib import cpu_count
from tqdm import tqdm

from vfnn_core.processes import in_processes

from ..api.homework import Answers
from .collecting import Entry
from .format import Lesson, Step
from .marking import doubt, in_words
from .senders import CANVAS
from .students import Student, sender_of

Row = dict[str, Any]
Doubts = dict[tuple[str, str, str], str]
"""By ``_key``, what ``doubt`` says."""

_WORTH_PROCESSES = 12
"""Fewer runs are trained before other processes would have started."""


def train_again(entries: list[Entry], lessons: dict[str, Lesson]) -> Doubts:
    """A run that several have handed in is trained once."""
    jobs = {}
    for entry in entries:
        lesson = lessons[entry.address]
        for _, step, answers in _steps(entry, lesson):
            if step.challenge and answers.challenge:
                bare = lesson.model_copy(update={"steps": []})  # without its images
                jobs[_key(entry, step)] = partial(doubt, bare, step, answers.challenge)
    count = cpu_count() if len(jobs) >= _WORTH_PROCESSES else 1
    with closing(in_processes(count, jobs.items())) as results:
        shown = tqdm(
            results, "Training again", len(jobs), unit="run", disable=None if jobs else True
        )
        return dict(iter(shown))


def _key(entry: Entry, step: Step) -> tuple[str, str, str]:
    run = entry.homework.steps[step.id].model_dump_json(include={"challenge": {"epoch", "runs"}})
    return entry.address, step.id, run


def _steps(entry: Entry, lesson: Lesson) -> Iterator[tuple[int, Step, Answers]]:
    for number, step in enumerate(lesson.steps, 1):
        if step.exercises:
            yield number, step, entry.homework.steps[step.id]


def _outcome(answers: Answers, why: str | None) -> str:
    if not answers.challenge:
        return "not solved"
    if why:
        return "not confirmed"
    return "solved with the solution" if answers.challenge.helped else "solved"


def rows(students: list[Student], lessons: dict[str, Lesson], doubts: Doubts) -> list[Row]:
    table, any_sender = [], any(map(sender_of, students))
    for student in students:
        row: Row = {"name": student[0].homework.name}
        if any_sender:
            sender = sender_of(student)
            row |= {"id": sender and sender.id, "platform name": sender and sender.name}
        for entry in student:
            row |= _marks(entry, lessons[entry.address], doubts)
        table.append(row)
    return table


def share(row: Row, lessons: dict[str, Lesson]) -> float | None:
    """Of these lessons' points, from 0 to 1. It is None if the student handed in none of them."""
    earned = [row[key] for address in lessons if (key := f"{address} points") in row]
    return sum(earned) / sum(lesson.points for lesson in lessons.values()) if earned else None


def _marks(entry: Entry, lesson: Lesson, doubts: Doubts) -> Row:
    points = 0.0
    details: Row = {}
    for number, step, answers in _steps(entry, lesson):
        cells: Row = {}
        if step.predict:
            right = step.predict.option(answers.predict) == step.predict.answer
            points += right * step.predict.points
            cells |= {"first answer": answers.predict, "right": int(right)}
        if step.challenge:
            why = doubts.get(_key(entry, step))
            points += ((outcome := _outcome(answers, why)) == "solved") * step.challenge.points
            run = answers.challenge and in_words(lesson, step, answers.challenge)
            cells |= {"challenge": outcome, "run": f"{run}: {why}" if why else run}
            cells["solution viewed"] = "yes" if answers.viewed else "no"
        if step.write:
            points += bool(answers.write.strip()) * step.write.points
            cells["written answer"] = answers.write
        if any(getattr(step, kind).hints for kind in step.exercises):
            cells["hints"] = sum(answers.hints.values())
        details |= {f"{entry.address}/{number} {name}": cell for name, cell in cells.items()}
    saved = entry.homework.saved.isoformat(" ", "seconds")
    totals = {"points": points, "out of": lesson.points, "file": entry.file, "saved": saved}
    if entry.sent and entry.sent.sender.platform == CANVAS:
        totals["late"] = "yes" if entry.sent.late else "no"
    return {f"{entry.address} {name}": cell for name, cell in totals.items()} | details


def summary(entries: list[Entry], lessons: dict[str, Lesson], doubts: Doubts) -> Iterator[str]:
    """For each lesson its questions, the one that most got wrong first."""
    for address, lesson in lessons.items():
        if not (own := [entry for entry in entries if entry.address == address]):
            continue
        yield from ("", f"{lesson.title}: {len(own)} handed in.")
        missed: dict[str, list[str]] = {}
        for entry in own:
            for number, step, answers in _steps(entry, lesson):
                for kind, slip in _slips(step, answers, doubts.get(_key(entry, step))):
                    missed.setdefault(f"Page {number}, “{step.title}”, {kind}", []).append(slip)
        for question, slips in sorted(missed.items(), key=lambda each: -len(each[1])):
            how = ", ".join(f"{n} {slip}" for slip, n in Counter(slips).most_common())
            yield f"  {question}: {len(slips)} of {len(own)} did not get it right ({how})."
        if not missed:
            yield "  Nobody got a question wrong."


def _slips(step: Step, answers: Answers, why: str | None) -> Iterator[tuple[str, str]]:
    if step.predict and (option := step.predict.option(answers.predict)) != step.predict.answer:
        chose = option in step.predict.options
        yield "prediction", f"chose “{option}”" if chose else "gave no answer"
    if step.challenge and (outcome := _outcome(answers, why)) != "solved":
        yield "challenge", outcome
    if step.write and not answers.write.strip():
        yield "open question", "wrote nothing"

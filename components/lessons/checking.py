"""Holds a lesson to what it says, by training its runs."""

from collections.abc import Callable
from functools import partial

from ..api.saved_runs import Run
from .conditions import names_in, shortfall
from .format import Challenge, Claim, Lesson, Step
from .marking import out_of_reach
from .measures import ENDS_ONLY, OFTEN, measures
from .shortcuts import shortcut
from .steps import opened


def check_step(lesson: Lesson, step: Step) -> list[str]:
    """A sentence for each claim that fails, and for a challenge that is unsound."""
    tests = {f"claim {n}": partial(_claim, claim) for n, claim in enumerate(step.claims, 1)}
    if step.challenge:
        tests["the challenge"] = partial(_challenge, step.challenge)
    faults = {name: _over_seeds(lesson, step, test) for name, test in tests.items()}
    if step.challenge and not faults["the challenge"]:
        faults["the challenge"] = shortcut(lesson, step)
    return [f"{name} {fault}." for name, fault in faults.items() if fault]


def _over_seeds(lesson: Lesson, step: Step, test: Callable[[Lesson, Step, str], str]) -> str:
    """``test`` takes link keys. The seed shown must pass it, and so must four seeds in five."""
    shown = opened(lesson, step)["runs"][0]["settings"]["seed"]
    failed: dict[int, str] = {}
    try:
        if fault := test(lesson, step, ""):
            return fault
        for seed in range(shown + 1, shown + lesson.seeds):
            untried = shown + lesson.seeds - seed
            if 5 * (len(failed) + untried) <= lesson.seeds:  # they cannot change the verdict
                break
            if fault := test(lesson, step, f"&seed={seed}"):
                failed[seed] = fault
    except ValueError as error:
        return f"cannot be checked: {error}".rstrip(".")
    if 5 * len(failed) <= lesson.seeds:
        return ""
    first = min(failed)
    return f"fails on {len(failed)} of {lesson.seeds} seeds. On seed {first} it {failed[first]}"


def _claim(claim: Claim, lesson: Lesson, step: Step, seed: str) -> str:
    every, names = 1 if claim.always else ENDS_ONLY, names_in(claim.holds)
    frames = measures(lesson, step, claim.link + seed, every=every, names=names)
    for frame in frames if claim.always else frames[-1:]:
        if lack := shortfall(claim.holds, frame):
            return (
                f"does not hold{'' if step.graph else ' at epoch {epoch}'.format(**frame)}: {lack}"
            )
    return ""


def _challenge(task: Challenge, lesson: Lesson, step: Step, seed: str) -> str:
    plays = (epoch := opened(lesson, step)["epoch"]) is None and not step.still
    seed += f"&epoch={epoch or 0}" if step.still else ""
    untouched = measures(lesson, step, seed, every=OFTEN if plays else ENDS_ONLY)
    if step.graph:
        untouched = untouched[:1]
    elif not plays:
        untouched = untouched[-1:]
    if not all(shortfall(task.goal, frame) for frame in untouched):
        return "is solved by waiting"
    if not (step.graph or task.solution or task.field):
        return "has no solution. Give it a solution or a field"
    runs = opened(lesson, step, task.solution, task.field)["runs"]
    if not step.graph and (why := out_of_reach(lesson, step, list(map(Run.model_validate, runs)))):
        return f"has a solution that the reader cannot reach: {why}"
    lack = shortfall(task.goal, measures(lesson, step, task.solution + seed, task.field)[-1])
    return lack and f"is not solved by its solution: {lack}"

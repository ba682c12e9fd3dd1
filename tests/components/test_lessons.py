"""Every lesson is held to what it says, on each step's own settings."""

import re
import tomllib
from urllib.parse import parse_qsl

import numpy as np
import pytest

from components.api.exact import coefficient_paths
from components.api.homework import Solved
from components.api.links import read_link
from components.api.problem import Problem
from components.api.saved_runs import Run
from components.api.settings import Settings
from components.lessons.checking import check_step
from components.lessons.explainer import EXPLAINER
from components.lessons.loading import LIBRARY, load_lessons
from components.lessons.marking import doubt, in_words
from components.lessons.measures import keyframes, measures
from components.lessons.reading import flaws, markup, read_lesson
from components.lessons.references import broken_links
from components.lessons.steps import opened
from scripts.harness import ROOT
from tests.helpers import page_run, unpack

LESSONS = load_lessons().lessons
STEPS = {
    f"{name}/{number}": (lesson, step)
    for name, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}
GUIDE = (ROOT / "docs" / "teaching.md").read_text("utf-8")


def test_every_lesson_loads():
    assert load_lessons().faults == list(flaws(EXPLAINER)) == []
    assert len(list(LIBRARY.glob("*.toml"))) == 17 <= len(LESSONS)


@pytest.mark.parametrize("address", [n for n, (_, s) in STEPS.items() if s.claims or s.challenge])
def test_claims_hold_and_a_challenge_needs_the_reader_and_has_a_solution(address):
    assert check_step(*STEPS[address]) == []


@pytest.mark.parametrize("step", [s for s in EXPLAINER.steps if s.claims], ids=lambda s: s.title)
def test_the_explanations_claims_hold(step):
    assert check_step(EXPLAINER, step) == []


def test_the_lessons_links_open_and_name_the_lessons_that_they_lead_to():
    for _, step in STEPS.values():
        assert list(broken_links(step, LESSONS)) == []
        for name, words in re.findall(r'href="/lessons/([^/"]+)">(.*?)<', markup(step)):
            assert words == LESSONS[name].title
        assert not re.search(r"(next|last|previous) (\w+ )?lesson", markup(step))


def test_every_exercise_has_its_id_written_down():
    for lesson, path in zip(LESSONS.values(), sorted(LIBRARY.glob("*.toml")), strict=False):
        written = tomllib.loads(path.read_text("utf-8"))["steps"]
        assert ["id" in each for each in written] == [bool(s.exercises) for s in lesson.steps]


def test_the_guides_links_open():
    queries, addresses = re.findall(r"`/\?(.+?)`", GUIDE), re.findall(r"`/lessons/(\S+?)`", GUIDE)
    assert len(queries) >= 5
    for query in queries:
        assert read_link(dict(parse_qsl(query)))["problems"] == []
    assert set(addresses) <= {*LESSONS, *STEPS}


@pytest.mark.parametrize("address", ["neuron/2", "neuron/3"])
def test_the_perceptrons_line_ends_visibly_clear_of_the_corners(address):
    *w, b = unpack(measures(*STEPS[address], "epoch=8")[-1]["state"])
    scores = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) @ w + b
    assert abs(scores).min() / np.linalg.norm(w) > 0.2


def test_the_perceptron_never_rests_on_xor():
    states = [frame["state"] for frame in measures(*STEPS["neuron/4"], every=1)]
    assert len(set(states[-5:])) > 1


def test_the_hidden_layer_brings_xors_orange_points_together():
    state = unpack(measures(*STEPS["hidden-layers/1"])[-1]["state"])
    weights, biases = state[:4].reshape(2, 2), state[4:6]
    first, second = np.tanh(np.eye(2) @ weights.T + biases)
    assert np.linalg.norm(first - second) < 0.1


def test_dead_units_keep_their_weights_and_learn_once_their_biases_are_set_to_0():
    """The reader does this after some training, whereas the solution does it at the start."""
    for seed in range(5):
        (run,) = map(Run.model_validate, opened(*STEPS["units/5"], f"seed={seed}")["runs"])
        model, stop = Problem(run.settings).model, run.settings.stop
        first, *_, last = (model.unpack(unpack(f["state"]).copy()) for f in keyframes(run, stop))
        for before, after in zip(first.blocks[:2], last.blocks[:2], strict=True):
            assert np.array_equal(before[2:], after[2:])
        last.blocks[1][2:] = 0
        repair = run.segments[0].replace(start=stop, state=last.flat)
        repaired = run.replace(segments=[*run.segments, repair])
        assert keyframes(repaired, 2 * stop)[-1]["test_accuracy"] >= 0.95


def test_the_squares_get_the_largest_weights_on_circles():
    settings = opened(*STEPS["polynomials/1"])["runs"][0]["settings"]
    x, y, xx, xy, yy = abs(unpack(page_run(settings["stop"], **settings)["state"])[:5])
    assert min(xx, yy) > 5 * max(x, y, xy)


def test_more_steps_carry_a_centre_less_far():
    distances = []
    for steps in (1, 2, 4, 16):
        (run,) = opened(*STEPS["build-a-field/4"], f"steps={steps}")["runs"]
        model = Problem(Settings(**run["settings"])).model
        parameters = model.unpack(unpack(run["segments"][0]["state"]))
        start = parameters.centers.T.copy()
        distances.append(np.linalg.norm(model.network().flow(parameters, start) - start))
    assert distances == sorted(set(distances), reverse=True)


def test_the_lasso_keeps_the_first_two_odd_terms_the_longest():
    kept = []
    for seed in range(20):
        (run,) = opened(*STEPS["curve-fitting/8"], f"seed={seed}")["runs"]
        problem = Problem(Settings(**run["settings"]))
        paths = coefficient_paths(problem.model, *problem.train)["paths"]["l1"]
        joins = np.not_equal(paths, 0).argmax(axis=1)  # the strongest penalty comes first
        joins[~np.any(paths, axis=1)] = len(paths[0])
        kept.append({*np.argsort(joins)[:2] + 1} == {1, 3})
    assert kept[0]
    assert np.mean(kept) >= 0.8


def test_a_lesson_fits_its_own_numeric_table_and_marks_only_runs_on_that_table(tmp_path):
    def lesson_on(power):
        rows = (f"{x:.3f},{x**power:.3f}" for x in np.linspace(-3, 3, 40))
        (tmp_path / "fall.csv").write_text("\n".join(["time,depth", *rows]))
        (tmp_path / "fall.toml").write_text("""
            title = "Fall"
            summary = "A parabola."
            table = { file = "fall.csv", task = "regress", label = "depth", x = "time" }
            [[steps]]
            title = "Bend"
            text = "A line does not fit."
            link = "model=exact&degree=1"
            controls = ["degree"]
            challenge = { task = "Fit it.", goal = ["test_error < 0.01"], solution = "degree=2" }
        """)
        lesson = read_lesson(tmp_path / "fall.toml")
        return lesson, lesson.steps[0]

    own, other = lesson_on(2), lesson_on(4)
    assert own[1].still
    assert own[1].id != other[1].id
    assert check_step(*own) == []
    solved = Solved(when="", helped=False, epoch=0, runs=opened(*own, "degree=2")["runs"])
    assert (doubt(*own, solved), in_words(*own, solved)) == ("", "degree=2")
    assert doubt(*other, solved) == "its data differs from the page’s"

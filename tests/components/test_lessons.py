"""Every lesson is held to what it says, on each step's own settings."""

import re
from functools import partial
from urllib.parse import parse_qsl

import numpy as np
import pytest

from components.api.links import read_link
from components.api.problem import Problem
from components.api.settings import Settings
from components.lessons.explainer import EXPLAINER
from components.lessons.format import Lesson, Step, names_in
from components.lessons.loading import LIBRARY, load_lessons, opened
from components.lessons.prose import to_html
from scripts.harness import ROOT
from tests.components.lesson_runs import ENDS_ONLY, OFTEN, measures
from tests.helpers import page_run, unpack

LESSONS, FAULTS = load_lessons()
STEPS = {
    f"{name}/{number}": (lesson, step)
    for name, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}
GUIDE = (ROOT / "docs" / "teaching.md").read_text("utf-8")


def met(conditions, frame):
    return all(condition.holds(frame) for condition in conditions)


def over_seeds(lesson, step, faults):
    """``faults`` takes link keys. The seed shown must have none, and so must four seeds in five."""
    shown = opened(lesson, step)["runs"][0]["settings"]["seed"]
    found = [faults(""), *(faults(f"&seed={shown + more}") for more in range(1, lesson.seeds))]
    assert found[0] == []
    assert 5 * found.count([]) >= 4 * len(found), found


def claim_faults(lesson, step, claim, seed):
    every, names = 1 if claim.always else ENDS_ONLY, names_in(claim.holds)
    frames = measures(lesson, step, claim.link + seed, every=every, names=names)
    return [
        (condition, frame[condition.left])
        for frame in (frames if claim.always else frames[-1:])
        for condition in claim.holds
        if not condition.holds(frame)
    ]


def challenge_faults(lesson, step, seed):
    task, plays = step.challenge, opened(lesson, step)["epoch"] is None
    untouched = measures(lesson, step, seed, every=OFTEN if plays else ENDS_ONLY)
    if step.graph:
        untouched = untouched[:1]
    elif not plays:
        untouched = untouched[-1:]
    if any(met(task.goal, frame) for frame in untouched):
        return ["it is solved by waiting"]
    solved = measures(lesson, step, task.solution + seed, task.field)[-1]
    return [(each, solved[each.left]) for each in task.goal if not each.holds(solved)]


def check_claims(lesson, step):
    for claim in step.claims:
        over_seeds(lesson, step, partial(claim_faults, lesson, step, claim))


def check_challenge(lesson, step):
    over_seeds(lesson, step, partial(challenge_faults, lesson, step))


def test_every_lesson_loads():
    assert FAULTS == []
    assert len(list(LIBRARY.glob("*.toml"))) == 11 <= len(LESSONS)


@pytest.mark.parametrize("address", [name for name, (_, step) in STEPS.items() if step.claims])
def test_claims_hold(address):
    check_claims(*STEPS[address])


@pytest.mark.parametrize("step", [s for s in EXPLAINER.steps if s.claims], ids=lambda s: s.title)
def test_the_explanations_claims_hold(step):
    check_claims(EXPLAINER, step)


@pytest.mark.parametrize("address", [name for name, (_, step) in STEPS.items() if step.challenge])
def test_a_challenge_needs_the_reader_and_has_a_solution(address):
    check_challenge(*STEPS[address])


@pytest.mark.parametrize("name", ["overfitting", "regularizers"])
def test_the_lessons_on_regularization_back_every_prediction_on_ten_seeds(name):
    assert LESSONS[name].seeds == 10
    assert all(step.claims for step in LESSONS[name].steps if step.predict)


def test_a_claim_that_is_true_of_its_own_seed_alone_fails():
    step = Step(title="", text="", link="epoch=0", claims=[{"holds": ["seed < 7"]}])
    check_claims(Lesson(title="", summary="", steps=[step], seeds=8), step)
    with pytest.raises(AssertionError):
        check_claims(Lesson(title="", summary="", steps=[step], seeds=10), step)


def test_the_guides_example_is_a_sound_lesson(tmp_path, monkeypatch):
    (example,) = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
    (tmp_path / "20-rings.toml").write_text(example, "utf-8")
    monkeypatch.setenv("VFNN_LESSONS", str(tmp_path))
    lessons, faults = load_lessons()
    assert faults == []
    rings = lessons["rings"]
    check_claims(rings, rings.steps[0])
    check_challenge(rings, rings.steps[1])


def test_the_guides_links_open():
    queries, addresses = re.findall(r"`/\?(.+?)`", GUIDE), re.findall(r"`/lessons/(\S+?)`", GUIDE)
    assert len(queries) >= 5
    for query in queries:
        assert read_link(dict(parse_qsl(query)))["problems"] == []
    assert set(addresses) <= {*LESSONS, *STEPS, "rings"}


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
        distances.append(np.linalg.norm(model.network(2, "f4").flow(parameters, start) - start))
    assert distances == sorted(set(distances), reverse=True)


def test_prose_has_mathml_and_lets_no_markup_through():
    html = to_html(r"<script>x</script> [a](javascript:b) $\frac{1}{N} < \text{<img src=x>}$")
    assert "<mfrac>" in html
    assert not any(markup in html for markup in ("<script", "<img", "href="))


def test_a_stop_stays_with_its_formula():
    assert "</math>.</span> So" in to_html("It is $x$. So")


GOOD = 'title = "Mine"\nsummary = "A test."\n[[steps]]\ntitle = "One"\ntext = "Look."\n'
FIELD = "field = { centers = [[0, 0]], vectors = [[1, 0]], w = [0, 1], b = 0 }\n"
CHALLENGE = '[steps.challenge]\ntask = "Go."\ngoal = ["{}"]'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (GOOD + "link = \n", "line 6"),
        (GOOD.replace("summary", "sumary"), "summary"),
        (GOOD + 'link = "gaussians=999"', "step 1: The link has gaussians=999"),
        (GOOD + 'controls = ["gausians"]', "step 1, controls"),
        (GOOD.replace("Look.", r"$\\fraction{1}$"), "unknown command"),
        (GOOD + FIELD, "must have 16 centers"),
        (GOOD + FIELD + 'link = "gaussians=1&dataset=spiral3"', "two classes"),
        (GOOD + FIELD + 'controls = ["gaussians"]', "cannot have the control gaussians"),
        (GOOD + CHALLENGE.format("acuracy > 0.9"), "“acuracy” is not a measure"),
        (GOOD + CHALLENGE.format("b.test_loss < 1"), "“b.test_loss” is not a measure"),
        (GOOD + CHALLENGE.format("variance < 1"), "“variance” is not a measure"),
        (GOOD + CHALLENGE.format("test_loss is low"), "one of < <= > >="),
    ],
)
def test_a_malformed_lesson_is_named_and_the_others_load(tmp_path, monkeypatch, text, fault):
    (tmp_path / "bad.toml").write_text(text, "utf-8")
    (tmp_path / "08-My Lesson.toml").write_text(GOOD, "utf-8-sig", newline="\r\n")
    monkeypatch.setenv("VFNN_LESSONS", str(tmp_path))
    lessons, (said,) = load_lessons()
    assert list(lessons) == [*list(LESSONS)[:11], "my-lesson"]
    assert "bad.toml" in said
    assert fault in said

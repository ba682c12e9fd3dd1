import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from components.api.problem import Problem
from components.api.settings import SETTINGS, Settings
from components.lessons.format import STUDIES
from components.lessons.loading import load_lessons
from components.lessons.measures import measures
from components.lessons.steps import opened
from scripts.harness import ROOT
from tests.browser.actions import (
    button,
    expect_epoch,
    expect_frame,
    number,
    picture,
    show_solution,
    slide,
)
from tests.helpers import page_run, unpack
from vfnn_core.model.layered import FEATURES

LESSONS = load_lessons().lessons


def switch_features(page, wanted):
    """On before off, since the network must keep one."""
    switches = page.locator(".units [aria-pressed]")
    for on in (True, False):
        for place, name in enumerate(FEATURES):
            switch, state = switches.nth(place), str(on).lower()
            if (name in wanted) == on and switch.get_attribute("aria-pressed") != state:
                switch.click()
                expect(switch).to_have_attribute("aria-pressed", state)


def set_biases(page, start, end):
    """Those of the first hidden layer that differ between two runs that were set by hand."""
    model = Problem(Settings(**start["settings"])).model
    old, new = (model.unpack(unpack(run["segments"][0]["state"])).blocks[1] for run in (start, end))
    for (unit,) in np.argwhere(old != new):
        button(page, f"Unit {unit + 1} of hidden layer 1").click()
        page.get_by_label("bias", exact=True).fill(str(new[unit]))
        page.locator(".unit-editor").get_by_role("button").click()
        expect(page.locator(".panels")).to_have_attribute("aria-busy", "false")


def set_control(page, name, value):
    if name == "features":
        switch_features(page, value.split(","))
        return
    control, stops = page.locator(f"#{name}-input"), SETTINGS[name].stops
    if SETTINGS[name].choices:
        control.select_option(value)
        return
    if control.get_attribute("type") == "checkbox":
        control.set_checked(bool(value))
        return
    control.fill(str(stops.index(value) if stops else value))
    if not stops:
        control.blur()


def hurry(page):
    """Speed is not among a lesson's controls, and changes nothing that is computed."""
    page.locator("#speed-input").evaluate(
        "slider => { slider.value = slider.max; slider.dispatchEvent(new Event('input')); }"
    )


def nudge_handle(page, handle, right, up):
    """By keyboard: Enter picks the next handle, and each arrow moves it six pixels."""
    canvas = page.get_by_test_id("vector-field")
    canvas.focus()
    keys = ["Enter"] * handle
    keys += ["ArrowRight" if right > 0 else "ArrowLeft"] * abs(right)
    keys += ["ArrowUp" if up > 0 else "ArrowDown"] * abs(up)
    for key in [*keys, "Escape"]:
        page.keyboard.press(key)


def solve(page, lesson, step):
    """As a reader would, with the controls that the step shows."""
    task = step.challenge
    if step.graph:
        while "Solved" not in page.locator("#challenge-status").inner_text():
            button(page, "Update the weights").click()
    elif task.field and len(task.field.vectors[0]) == 1:
        for vortex in (2, 4):  # anticlockwise, by about a radian
            nudge_handle(page, vortex, -2, 3)
    elif task.field:
        last, side = len(task.field.centers), 1 if task.field.centers[-1][0] > 0 else -1
        nudge_handle(page, 2 * last - 1, 16 * side, 10 * side)
        nudge_handle(page, 2 * last, -7 * side, -10 * side)
    elif "early-stopping" in step.tools:
        page.locator("[data-action=stop-early]:visible").click()
    else:
        *_, solved = opened(lesson, step, task.solution)["runs"]
        if "weights" in step.handles:
            set_biases(page, *opened(lesson, step)["runs"], solved)
        for name in step.controls:
            set_control(page, name, solved["settings"][name])
        hurry(page)
        if button(page, "Play").count():
            button(page, "Play").click()
    expect(page.locator("#challenge-status")).to_have_text("✓ Solved")


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_can_be_read_answered_and_solved(visit, server, name):
    lesson = LESSONS[name]
    page = visit(url=f"{server.url}/lessons/{name}", epoch=None, reduced_motion="reduce")
    for count, step in enumerate(lesson.steps, 1):
        expect(page.locator("#step h2")).to_have_text(step.title)
        assert page.url.removesuffix("/index.html").endswith(f"/lessons/{name}/{count}")
        assert not re.search(r"[$\\]", page.locator("#step").inner_text())
        if not step.graph:
            given = opened(lesson, step)
            trained = 0 if step.predict or step.still else given["runs"][0]["settings"]["stop"]
            expect_epoch(page, trained if given["epoch"] is None else given["epoch"])
            panels = step.panels if step.figure == "run" else ()
            expect(page.locator(".panel:visible")).to_have_count(len(panels))
            shown = page.locator(".toolbar :is(.control, .datasets):visible")
            expect(shown).to_have_count(len({*step.controls} - {"features"}))
            expect(page.locator(".transport:visible")).to_have_count(0 if step.still else 1)
        expect(page.locator(".curves figure")).to_have_count(len(step.curves))
        if step.predict:
            button(page, step.predict.answer).click()
            expect(page.locator(".exercise").first).to_contain_text("Correct.")
        if step.figure in STUDIES:
            expect(button(page, "Save as CSV")).to_be_visible()
        if step.judge:
            (found,) = measures(lesson, step, "epoch=0", names=[f"lowest.{step.sweep}"])
            value = found[f"lowest.{step.sweep}"]
            expect(page.locator("#sweep .best strong")).to_have_text(re.compile(f"= {value:g}$"))
        if step.challenge:
            expect(page.locator("#challenge-status")).to_have_text("Not solved yet")
            solve(page, lesson, step)
        expect(page.locator("#notices .notice:not(.floating)")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollHeight") <= 720
        if count < len(lesson.steps):
            page.keyboard.press("PageDown")


def test_a_step_has_a_link_turns_by_arrow_and_opens_in_the_playground(visit, server):
    page = visit(url=f"{server.url}/lessons", epoch=None, reduced_motion="reduce", pictures=False)
    expect(page.locator(".contents li")).to_have_count(len(LESSONS))
    page.goto(f"{server.url}/lessons/build-a-field/3")
    show_solution(page)
    expect(page.locator("#challenge-status")).to_have_text("Solved with the solution")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_test_id("folded")).to_have_text("17.2%")
    set_control(page, "steps", 4)  # the hand-made field stays
    expect(page.get_by_test_id("folded")).to_have_text("0%")
    page.get_by_test_id("vector-field").press("Space")  # a still step does not train
    loss = page.get_by_test_id("train-loss").text_content()
    page.get_by_role("link", name="Open in the playground").click()
    expect(button(page, "Experiments")).to_be_visible()
    expect(page.get_by_test_id("train-loss")).to_have_text(loss)
    expect_epoch(page, 0)
    assert number(page, "train-accuracy") > 85


def test_the_first_releases_stored_answers_show_in_todays_words(visit, server):
    handed_in = json.loads((ROOT / "tests/samples/hand-ins-1/folding.json").read_text("utf-8"))
    page = visit(url=f"{server.url}/lessons/folding/1", reduced_motion="reduce")
    page.evaluate(
        "(steps) => localStorage.setItem('vfnn-answers /lessons/folding', JSON.stringify({steps}))",
        handed_in["steps"],
    )
    page.reload()
    expect(button(page, "It will still be high")).to_have_attribute("aria-pressed", "true")
    button(page, "Hand in").click()
    expect(page.locator("#tasks .done")).to_have_count(7)


@pytest.mark.parametrize(("place", "moves"), [(1, True), (2, False)])
def test_the_line_moves_only_where_the_lesson_allows_it(visit, server, place, moves):
    page = visit(url=f"{server.url}/lessons/build-a-field/{place}", reduced_motion="reduce")
    before = picture(page, "transformed-space")
    for key in ("Enter", "ArrowUp", "ArrowUp", "Escape"):
        page.get_by_test_id("transformed-space").press(key)
    page.get_by_test_id("transformed-space").blur()
    assert (picture(page, "transformed-space") != before) == moves


@pytest.mark.parametrize("model", ["perceptron", "mlp"])
def test_an_earlier_model_beside_a_field(visit, model):
    page = visit(f"b.model={model}&samples=40&epoch=30", 30)
    expect_frame(page, page_run(30, samples=40))
    expect_frame(page, page_run(30, samples=40, model=model), "-b")
    before = picture(page, "vector-field-b")
    slide(page, "Rewind to epoch", "Home")
    expect_epoch(page, 0)
    assert picture(page, "vector-field-b") != before

"""A reload or Back returns to what was on screen, whatever led there."""

import random
import re
import time
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    choose,
    choose_overlay,
    drag,
    expect_epoch,
    expect_notice,
    number,
    open_preset,
    saved,
    slide,
)
from tests.helpers import page_run

SCREEN = """() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    return [
        all("#epoch, .readouts dd, .toolbar .value, #differences, #stopping", (e) => e.innerText),
        all("main select, #flow-time-input", (e) => e.value),
        all("main [aria-pressed]", (e) => e.ariaPressed),
        all("[data-action=reset-view]", (e) => e.hidden),
    ];
}"""
AT_REST = """async () => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    const busy = "[aria-busy=true]:is(.panels, .progress), [data-action=play][aria-label=Pause]";
    return Boolean(document.querySelector(".ready")) && !document.querySelector(busy);
}"""


def rest(page):
    while not page.evaluate(AT_REST):
        pass


def expect_return(page, leave):
    rest(page)
    before = page.evaluate(SCREEN)
    leave()
    page.wait_for_selector(".ready")
    for _ in range(100):
        if (now := page.evaluate(SCREEN)) == before:
            break
        page.wait_for_timeout(200)
    assert now == before


def test_a_lesson_returns_to_the_epoch_where_it_was_stopped_early(visit, server):
    page = visit(url=f"{server.url}/lessons/overfitting/3", pictures=False)
    page.get_by_role("button", name="Stop early").click()
    expect_return(page, page.reload)
    expect_return(page, lambda: (choose(page, "Next"), page.go_back()))


def test_a_preset_returns_with_its_switches_and_its_note_outlives_the_cures(visit):
    page = visit("epoch=0", pictures=False, reduced_motion="no-preference")
    open_preset(page, "Overfitting")
    choose(page, "Pause")
    for cure in ("l2", "dropout"):
        page.get_by_label("Regularizer").select_option(cure)
        page.locator(f"#{cure}-input").press("ArrowRight")
    page.locator("#flow-time-input").fill("0.4")
    choose_overlay(page, "curl")
    choose(page, "Restart", "Compare", "Pause")
    expect_return(page, page.reload)
    expect_notice(page, "labels are wrong")
    choose(page, "circles")
    expect(page.locator("#notices")).to_be_empty()


def test_each_entry_of_the_history_keeps_its_own_points(visit):
    page = visit("samples=40&stop=5&epoch=0")
    choose(page, "Draw points")
    drag(page, (80, 300), (200, 300))
    choose(page, "Done")
    expect_epoch(page, 5)
    drawn = saved(page)["runs"][0]["settings"]
    for name in ("Lab", "Playground"):
        page.get_by_role("link", name=name, exact=True).click()
    choose(page, "Upload a table…", "Iris", "Use this data")
    expect(page).to_have_url(re.compile("dataset=own"))
    page.go_back()
    page.go_back()
    expect_epoch(page, 5)
    assert saved(page)["runs"][0]["settings"] == drawn


@pytest.mark.needs_server
def test_a_sweep_returns_without_being_trained_again(visit):
    page, epochs = visit("stop=20&epoch=0", charts=False, pictures=False), []
    choose(page, "Sweep")
    page.get_by_label("Setting to sweep").select_option("gaussians")
    expect(page.locator("#sweep-strip .done")).to_have_count(9)
    before = page.locator("#sweep-strip").inner_text()

    def note(route):
        asked = route.request.post_data_json
        epochs.append(asked["until"] - asked.get("checkpoint", {"epoch": 0})["epoch"])
        route.continue_()

    page.route("**/api/train", note)
    page.reload()
    expect(page.locator("#sweep-strip")).to_have_text(before, use_inner_text=True)
    assert set(epochs) == {0}


def expect_true_figures(page):
    """They are NumPy's for the run that the page would save, with its changes on the way."""
    file = saved(page)
    for run, suffix in zip(file["runs"], ("", "-b"), strict=False):
        frame, starts = None, [each for each in run["segments"] if each["start"] <= file["epoch"]]
        ends = [each["start"] for each in starts[1:]] + [file["epoch"]]
        for segment, end in zip(starts, ends, strict=True):
            live = {name: segment[name] for name in segment.keys() - {"start", "state"}}
            frame = page_run(end, checkpoint=frame, **run["settings"] | live)
        assert number(page, f"train-loss{suffix}") == pytest.approx(frame["train_loss"], rel=6e-4)


@pytest.mark.needs_server
@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_of_changes_and_late_replies_ends_true_and_returns(visit, seed):
    page, chance = (
        visit("samples=60&stop=40&speed=2000&epoch=20", 20, pictures=False),
        random.Random(seed),
    )
    held = []

    def release():
        chance.shuffle(held)
        while held:
            held.pop().continue_()

    def elsewhere_and_back():
        page.get_by_role("link", name="Lessons").click()
        page.go_back()

    def press(name):
        return lambda: page.locator(f"[data-action={name}]").dispatch_event("click")

    changes = [
        *(partial(choose, page, name) for name in ("circles", "moons", "Compare", "Restart")),
        *map(press, ("step", "play")),
        lambda: choose(page, "Settings", "New seed", "Settings"),
        *(
            lambda name=name: slide(page, name, chance.choice(["ArrowLeft", "ArrowRight"]))
            for name in ("Penalty", "Gaussians", "Learning rate", "Flow time", "Rewind")
        ),
        lambda: page.keyboard.press(chance.choice(["Control+z", "Control+z", "Control+y"])),
        lambda: page.get_by_test_id("input-space").press("+"),
        release,
    ]
    for _ in range(4):
        page.route(
            "**/api/train",
            lambda route: held.append(route) if chance.random() < 0.5 else route.continue_(),
        )
        for change in chance.choices(changes, k=7):
            change()
        release()
        page.unroute_all()
        rest(page)
        expect_true_figures(page)
        expect_return(page, chance.choice([page.reload, elsewhere_and_back]))


@pytest.mark.needs_server
def test_a_change_that_is_made_while_a_reload_is_under_way_returns(visit):
    page = visit("epoch=5", 5, pictures=False)

    def late(route):
        time.sleep(1.5)
        route.continue_()

    page.route(lambda url: "epoch=5" in url and "/api/" not in url, late)
    page.evaluate("setTimeout(() => document.querySelector('[data-action=step]').click(), 500)")
    page.reload()
    expect_epoch(page, 6)

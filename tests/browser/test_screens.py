"""What belongs together is on screen together: on a phone, on a projector and in a frame."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness import wait_for_epoch
from tests.browser.actions import button, choose, expect_notice
from tests.browser.fingers import PHONE
from tests.browser.test_lessons import LESSONS
from tests.browser.test_panels import OVERFLOW, PANELS

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
OUT_OF_SIGHT = """(selectors) => selectors.flatMap((selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const seen = (element) => {
        const {left, right, top, bottom} = element.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) =>
            element.contains(document.elementFromPoint((left + right) / 2, y)),
        ) && left >= 0 && right <= innerWidth;
    };
    return shown.length && shown.every(seen) ? [] : [selector];
})"""
TRANSPORT = ["[data-action=play]", "#epoch"]


def assert_in_sight(page, *selectors):
    """Each is there, whole, and under nothing else."""
    assert page.evaluate(OUT_OF_SIGHT, selectors) == [], page.url


def scroll_to(page, selector):
    page.locator(selector).last.evaluate("element => element.scrollIntoView({block: 'end'})")


def each_step(page, server):
    for name, lesson in LESSONS.items():
        page.goto(f"{server.url}/lessons/{name}")
        for count, step in enumerate(lesson.steps, 1):
            expect(page.locator("#step h2")).to_have_text(step.title)
            if step.figure == "run":  # its keys and figures take room once they have arrived
                expect(page.locator("#epoch")).to_have_text(re.compile(r"\d"))
            if "early-stopping" in step.tools:
                expect(button(page, "Final test")).to_be_enabled()
            yield step
            if count < len(lesson.steps):
                button(page, "Next").click()


def run_of(step):
    if step.graph:
        return ["#graph"]
    if step.figure != "run":
        return ["#withheld"]
    on_diagram = {"features": ".units [aria-pressed]"}
    controls = [on_diagram.get(name, f"[data-control={name}]") for name in step.controls]
    tools = {"early-stopping": "#stopping button", "variance": "[data-action=variance]"}
    tools |= {"replay": "[data-action=replay]", "overlay": "#overlay"}
    controls += [tools[name] for name in step.tools]
    figures = [".views", *controls, *([".readouts > div"] if step.readouts else [])]
    return figures if step.still else [*figures, *TRANSPORT, "#chart"]


@pytest.mark.parametrize("size", [(360, 600), (640, 360)], ids=str)
def test_on_a_small_phone_a_slider_and_what_it_changes_share_the_screen(visit, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = visit("epoch=0&knots=3", pictures=False, **PHONE | {"viewport": viewport})
    for name in PANELS:
        scroll_to(page, f"#{name} .legend")
        flow = [f"#{name} .legend input"] if name != "input-space" and size[0] < 600 else []
        assert_in_sight(page, f"#{name} .views", ".sliders input", *flow)
    scroll_to(page, ".progress")
    assert_in_sight(page, "#chart-metric", ".chart-heading .hint")
    assert page.evaluate(OVERFLOW)[0] == 0


def test_on_a_projector_compare_shows_one_large_panel_at_a_time(visit):
    page = visit("epoch=0&compare=1", pictures=False, **PROJECTOR)
    for name, title in zip(
        PANELS, ("Input space", "Vector field", "Transformed space"), strict=True
    ):
        button(page, title).click()
        expect(page.locator(".panel:visible")).to_have_id(name)
        box = page.get_by_test_id(f"{name}-b").bounding_box()
        assert min(box["width"], box["height"]) > 330


@pytest.mark.parametrize("query", ["", "&b.l2=0.05"], ids=["one run", "compare"])
def test_a_phone_keeps_controls_and_warnings_with_each_picture(visit, query):
    page = visit(f"epoch=0&noise=loud{query}", pictures=False, **PHONE)
    expect_notice(page, "loud")
    for part in [*(f"#{name} .views" for name in PANELS), ".progress"]:
        scroll_to(page, part)
        assert_in_sight(page, part, *TRANSPORT, ".notice", ".sliders input")
    button(page, "Settings").tap()
    scroll_to(page, "#transformed-space .views")
    assert_in_sight(page, "#settings", "#transformed-space .views", *TRANSPORT)
    assert page.evaluate(OVERFLOW)[0] == 0


@pytest.mark.parametrize("query", ["task=generate", "landscape=1&stop=20"])
def test_a_phone_opens_on_the_samples_or_the_landscape_and_draws_on_the_points(visit, query):
    page = visit(f"epoch=0&{query}", pictures=False, **PHONE)
    assert_in_sight(page, "#transformed-space .views", *TRANSPORT)
    page.set_viewport_size({"width": 360, "height": 600})
    choose(page, "Draw points")
    expect(page.locator("#easel")).to_be_in_viewport(ratio=0.99)
    assert_in_sight(page, "#easel", "#draw-bar")


def test_a_phone_shows_every_steps_run_with_its_exercise(visit, server):
    page = visit(
        url=f"{server.url}/lessons", epoch=None, reduced_motion="reduce", pictures=False, **PHONE
    )
    for step in each_step(page, server):
        assert_in_sight(page, "#step h2", *run_of(step))
        exercise = [".exercise"] if step.challenge or step.predict else []
        parts = [*exercise, *run_of(step), "[data-action=next-step]"]
        # In one go, since a notice may arrive and make the page longer.
        at_the_end = f"(parts) => (scrollTo(0, 9999), ({OUT_OF_SIGHT})(parts))"
        assert page.evaluate(at_the_end, parts) == [], page.url
        assert page.evaluate(OVERFLOW)[0] == 0


def test_present_stays_on_and_every_step_fits_a_projector(visit, server):
    page = visit("epoch=0", pictures=False, **PROJECTOR)
    button(page, "Present").click()
    assert page.evaluate(OVERFLOW) == [0, 0]
    for step in each_step(page, server):
        expect(button(page, "Present")).to_have_attribute("aria-pressed", "true")
        assert_in_sight(page, "#step h2", *run_of(step))
        assert page.evaluate(OVERFLOW) == [0, 0], page.url
    page.goto(f"{server.url}/lessons")
    expect(button(page, "Present")).to_have_attribute("aria-pressed", "true")
    button(page, "Present").click()
    page.reload()
    expect(button(page, "Present")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(
    ("address", "count"),
    [
        ("?embed=1&epoch=0", 3),
        ("?embed=1&epoch=0&b.l2=0.05", 1),
        ("?embed=1&epoch=0&b.l2=0.05&panels=input-space,Transformed-Space", 2),
        ("lessons/folding/2?embed=1", 2),
    ],
)
def test_a_small_frame_shows_the_controls_the_chosen_panels_and_the_figures(
    visit, server, address, count
):
    page = visit(
        url=f"{server.url}/{address}", viewport={"width": 700, "height": 450}, pictures=False
    )
    page.reload()  # by now the page has rewritten its address
    expect(page.locator(".panel:visible")).to_have_count(count)
    expect(page.locator("header")).to_be_hidden()
    wait_for_epoch(page, 0)
    assert_in_sight(page, *TRANSPORT, ".sliders input", ".views", ".readouts > div", "#chart")
    assert page.evaluate("document.documentElement.scrollHeight") == 450


def test_compare_gives_each_run_a_row_of_large_pictures(visit):
    page = visit("epoch=0&compare=1", pictures=False)
    a, b = (page.get_by_test_id(name).bounding_box() for name in ("input-space", "input-space-b"))
    assert a["x"] == b["x"]
    assert min(a["width"], a["height"]) > 220
    assert_in_sight(page, ".views", ".readouts > div", "#chart")


def test_the_panels_keep_their_size_when_training_starts(visit):
    page = visit("task=generate&compare=1&epoch=0&speed=1", pictures=False, **PROJECTOR)
    choose(page, "Present")
    expect(button(page, "Final test")).to_be_enabled()
    paused = page.locator(".panels").bounding_box()
    choose(page, "Play")
    expect(button(page, "Final test")).to_be_hidden()
    assert page.locator(".panels").bounding_box() == paused


def test_an_enlarged_panel_does_not_return_by_itself(visit, server):
    page = visit(url=f"{server.url}/lessons/three-views/2", epoch=800, pictures=False)
    button(page, "Enlarge input space").click()
    for step in LESSONS["three-views"].steps[2:4]:
        page.keyboard.press("PageDown")
        expect(page.locator("#step h2")).to_have_text(step.title)
    assert_in_sight(page, "#step h2", "#input-space", "#transformed-space")


def test_labels_are_clear_of_the_pictures_and_of_the_charts_edge(visit):
    page = visit(
        "dataset=and-gate&samples=12&model=mlp&optimizer=adam&lr=10&compare=1&epoch=100",
        epoch=100,
        pictures=False,
    )
    for view in page.locator(".panel .view:visible").all():
        badge = view.locator(".badge").bounding_box()
        assert badge["y"] + badge["height"] <= view.bounding_box()["y"]
    label = page.locator("#chart .ytick").get_by_text("0.000001")
    assert label.bounding_box()["x"] >= page.locator("#chart").bounding_box()["x"]

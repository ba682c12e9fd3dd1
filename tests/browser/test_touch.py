"""A vertical swipe scrolls and does nothing else. Other touches still work."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.actions import SETTLED, button, expect_epoch, picture
from tests.browser.fingers import PHONE, spot, swipe
from tests.browser.test_handling import pixel
from tests.helpers import page_run, unpack

# A thumb never goes quite straight.
UP, DOWN = (9, -60), (-9, 60)
STATE = """() => [
    location.search,
    [...document.querySelectorAll("input")].map((input) => input.value),
    [...document.querySelectorAll("#epoch, .readouts, .value")].map((each) => each.textContent),
    document.querySelector("[data-action=play]").ariaLabel,
]"""
SCROLLED = "scrollY + document.querySelector('#settings').scrollTop"


def bring(locator):
    locator.evaluate("element => element.scrollIntoView({block: 'end'})")
    return locator


def expect_only_a_scroll(page, start):
    before, scrolled = page.evaluate(STATE), page.evaluate(SCROLLED)
    swipe(page, (start, DOWN if scrolled > 100 else UP))
    assert page.evaluate(SCROLLED) != scrolled
    assert page.evaluate(STATE) == before


def pinch(page, middle):
    swipe(page, (middle, (-30, -20)), (np.add(middle, (50, 0)), (30, 20)))


def test_a_swipe_over_a_slider_or_the_chart_only_scrolls(visit):
    page = visit("epoch=100", epoch=100, pictures=False, **PHONE)
    sliders = page.get_by_role("slider").all()
    assert len(sliders) == 6
    for slider in sliders:
        expect_only_a_scroll(page, spot(bring(slider), 0.3))
    button(page, "Settings").tap()
    sliders = page.locator("#settings").get_by_role("slider").all()
    assert sliders
    for slider in sliders:
        slider.evaluate("element => element.scrollIntoView({block: 'nearest'})")
        expect_only_a_scroll(page, spot(slider, 0.8))
    expect_only_a_scroll(page, (200, 600))
    expect(page.locator("#settings")).to_be_visible()


def test_a_slider_follows_a_tap_and_a_sideways_drag(visit):
    page = visit("epoch=100&stop=100", epoch=100, pictures=False, **PHONE)
    chart = bring(page.get_by_role("slider", name="Rewind"))
    swipe(page, (spot(chart, 0.5), (-200, 10)))
    expect_epoch(page, 0)
    page.touchscreen.tap(*spot(chart, 0.5))
    expect_epoch(page, 50)
    swipe(page, (spot(page.get_by_role("slider", name="Steps"), 0.3), (130, 10)))
    expect(page.locator("[data-control=steps] .value")).to_have_text("16")


@pytest.mark.parametrize("name", ["input-space", "vector-field", "transformed-space"])
def test_a_swipe_over_a_panel_only_scrolls_even_when_it_is_zoomed(visit, name):
    page = visit("epoch=20", epoch=20, **PHONE)
    canvas = page.get_by_test_id(name)
    seen = []
    for change in (pinch, lambda page, start: swipe(page, (start, (60, 5)))):
        seen.append(picture(page, name))
        overlay = page.locator(f"#{name} .overlay").first
        marks = overlay.evaluate("canvas => canvas.toDataURL()")
        expect_only_a_scroll(page, spot(bring(canvas)))
        assert picture(page, name) == seen[-1]
        assert overlay.evaluate("canvas => canvas.toDataURL()") == marks
        expect(button(page, "Undo")).to_be_hidden()
        change(page, spot(bring(canvas)))
    assert len({*seen, picture(page, name)}) == 3


def test_a_swipe_leaves_a_run_playing(visit):
    page = visit("speed=2&samples=40", pictures=False, **PHONE)
    swipe(page, (spot(bring(page.locator("#chart"))), DOWN))
    expect(button(page, "Pause")).to_be_in_viewport()


def test_a_tap_follows_a_point(visit):
    page = visit("epoch=0", **PHONE)
    picture(page, "input-space")
    marks = page.locator("#input-space .overlay").first
    before = marks.evaluate(SETTLED)
    page.get_by_test_id("input-space").tap()
    assert marks.evaluate(SETTLED) != before


def test_a_handle_scrolls_until_a_tap_has_picked_it(visit):
    page = visit("gaussians=1&epoch=0", **PHONE)
    centre = unpack(page_run(0, gaussians=1)["state"])[:2]
    picture(page, "vector-field")

    def handle():
        bring(page.get_by_test_id("vector-field"))
        return (pixel(page, centre)[0] - (4, 0)).tolist()

    expect_only_a_scroll(page, handle())
    expect(button(page, "Undo")).to_be_hidden()
    page.touchscreen.tap(*handle())
    scrolled = page.evaluate(SCROLLED)
    swipe(page, (handle(), UP))
    expect(button(page, "Undo")).to_be_visible()
    assert page.evaluate(SCROLLED) == scrolled

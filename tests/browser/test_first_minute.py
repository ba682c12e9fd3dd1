"""What a newcomer sees without asking, and the explanation under the playground."""

import re

import pytest
from playwright.sync_api import expect

from components.lessons.explainer import EXPLAINER
from components.lessons.steps import opened
from tests.browser.actions import button, drag, expect_epoch, picture, shared_link
from tests.browser.fingers import PHONE
from tests.helpers import page_run

FLOW_TIMES = """(until) => new Promise((resolve) => {
    const seen = [];
    const look = () => {
        seen.push(document.querySelector("#flow-time-input").valueAsNumber);
        if (Number(document.querySelector("#epoch").textContent) >= until) resolve(seen);
        else requestAnimationFrame(look);
    };
    look();
})"""


def link(page, name):
    return page.get_by_role("link", name=name)


def test_a_plain_visit_flows_by_itself_and_then_offers_next_steps(visit):
    page = visit("", pictures=False)
    expect(page.locator("#welcome")).to_contain_text("moves the points")
    expect(link(page, "Start the course")).to_be_hidden()
    halfway = "() => Math.abs(document.querySelector('#flow-time-input').valueAsNumber - 0.5) < 0.3"
    page.wait_for_function(halfway)
    assert "flow=" not in shared_link(page)
    button(page, "Pause").click()
    page.reload()  # the address has been spelled out by now
    link(page, "Start the course").click()
    expect(page.locator("#step h2")).to_be_visible()
    expect(page).to_have_url(re.compile("lessons/neuron/1"))


def test_a_link_is_left_alone(visit):
    page = visit("speed=200&stop=300")
    assert set(page.evaluate(FLOW_TIMES, 300)) == {1}
    expect(page.locator("#welcome")).to_be_hidden()
    # Panels may trail a run by a pixel, but not once it rests.
    resting = visit("epoch=300", epoch=300)
    for panel in ("input-space", "vector-field", "transformed-space"):
        assert picture(page, panel) == picture(resting, panel)


def test_reduced_motion_is_left_alone(visit):
    page = visit("", reduced_motion="reduce", pictures=False)
    page.wait_for_timeout(500)
    expect_epoch(page, 0)
    button(page, "Play").click()
    assert set(page.evaluate(FLOW_TIMES, 130)) == {1}


@pytest.mark.parametrize("how", ["hover", "focus", "tap"])
def test_symbols_explain_themselves(visit, how):
    page = visit("epoch=0&chart=folded", pictures=False, **(PHONE if how == "tap" else {}))
    page.keyboard.press("Tab")
    slider = "input" if how == "focus" else ".label"
    for selector, words in {
        f"[data-control=gaussians] {slider}": "The field is their sum",
        f"[data-control=lr] {slider}": "each update",
        ".key-center": "μ (mu)",
        ".key-vector": "half length",
        ".key-arrow": "K is the vector field",
        ".readouts .folded dt": "folded over",
    }.items():
        page.locator(selector).evaluate("element => element.scrollIntoView({block: 'end'})")
        page.wait_for_timeout(50)
        getattr(page.locator(selector), how)()
        tip = page.get_by_role("tooltip")
        expect(tip).to_contain_text(words)
        expect(tip).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()


def test_the_explanation_costs_nothing_until_it_is_reached_and_then_is_live(visit):
    page = visit("epoch=0")
    asked = "() => performance.getEntriesByType('resource').map(({name}) => name).join(' ')"
    assert "figure.mjs" not in page.evaluate(asked).replace("charts/figure", "")
    assert page.evaluate(asked).count("api/train") == 1

    page.get_by_test_id("input-space").hover()
    page.mouse.wheel(0, 700)
    expect(page.get_by_role("heading", name="A gaussian")).to_be_in_viewport()
    page.keyboard.press("PageDown")
    page.wait_for_timeout(300)
    expect_epoch(page, 0)

    line, _, price = (page.locator("#how-it-works section").nth(n) for n in (3, 4, 5))
    line.scroll_into_view_if_needed()
    accuracy = line.locator("[data-figure]")
    start = re.compile(r"^[67]\d")
    expect(accuracy).to_have_text(start)
    box = line.locator("canvas[tabindex]").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    drag(page, (x, y - 0.158 * box["height"]), (x, y))
    expect(accuracy).to_have_text(re.compile(r"^(9[5-9]|100)"))
    line.get_by_role("button", name="Reset").click()
    expect(accuracy).to_have_text(start)

    price.scroll_into_view_if_needed()
    price.get_by_role("slider").fill("5")
    settings = opened(EXPLAINER, EXPLAINER.steps[5])["runs"][0]["settings"] | {"l2": 0.03}
    held_out = page_run(1500, **settings)["test_accuracy"]
    expect(price.locator("[data-figure]").last).to_have_text(f"{100 * held_out:g}%")
    page.reload()
    expect(price.get_by_role("slider")).to_be_in_viewport()

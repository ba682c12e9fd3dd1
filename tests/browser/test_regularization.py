import re

import pytest
from playwright.sync_api import expect

from scripts.harness import wait_for_epoch
from tests.browser.actions import (
    button,
    chart,
    choose,
    choose_overlay,
    epoch_chart,
    expect_epoch,
    expect_frame,
    expect_notice,
    number,
    open_preset,
    picture,
    slide,
)
from tests.helpers import page_run

SIN = {"dataset": "sin", "steps": 1}
FOLD_PIXELS = """canvas => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const {data} = copy.getImageData(0, 0, canvas.width, canvas.height);
    const pink = (_, i) => i % 4 === 0 && data[i] > data[i + 1] + 60 && data[i + 2] > data[i + 1] + 20;
    return data.filter(pink).length;
}"""  # noqa: E501


def test_see_what_lambda_does(visit):
    page = visit("epoch=0", reduced_motion="no-preference")
    open_preset(page, "Overfitting")
    expect_notice(page, "labels are wrong")
    page.get_by_role("button", name="Next: ").click()
    expect(page.locator("#differences")).to_contain_text("λ: 0 in A, 0.2 in B")
    open_preset(page, "λ removes folds")
    expect(page.locator("#differences")).to_contain_text("λ: 0 in A, 0.05 in B")
    wait_for_epoch(page, 1)  # at epoch 0 there is nothing to rewind, so Home would not pause
    slide(page, "Rewind to epoch", "Home")
    expect_epoch(page, 0)
    button(page, "Settings").click()
    slide(page, "Speed", "End")
    page.keyboard.press("Escape")
    button(page, "Play").click()
    expect_frame(page, page_run(1000, **SIN))
    expect_frame(page, page_run(1000, l2=0.05, **SIN), "-b")
    assert number(page, "folded") >= 15
    assert number(page, "folded-b") == 0
    for panel in ("input-space", "transformed-space"):
        picture(page, panel)
        assert page.get_by_test_id(panel).evaluate(FOLD_PIXELS) > 50
        assert page.get_by_test_id(f"{panel}-b").evaluate(FOLD_PIXELS) == 0
    assert page.locator(".page").bounding_box()["height"] == 720

    curves, _ = epoch_chart(page)
    penalty = 0.05 * page_run(1000, l2=0.05, **SIN)["field_size"]
    assert curves["B penalty"][-1] == (1000, pytest.approx(penalty, rel=3e-3))  # 0.01 px
    page.get_by_label("Chart", exact=True).select_option("folded")
    ends = [points[-1][1] for points in epoch_chart(page)[0].values()]
    assert ends == pytest.approx([page_run(1000, **SIN)["folded"], 0], abs=1e-4)


def test_compare_changes_the_chosen_side_and_shares_the_data(visit):
    page = visit("stop=30&speed=500&epoch=0", pictures=False)
    choose(page, "Compare")
    expect_epoch(page, 30)
    button(page, "A").click()
    slide(page, "Steps", "Home")
    choose(page, "xor")
    expect(page).to_have_url(re.compile("dataset=xor.*b.steps=4"))
    expect(button(page, "Play")).to_be_visible()
    expect_frame(page, page_run(30, dataset="xor", steps=1))
    expect_frame(page, page_run(30, dataset="xor", l2=0.05), "-b")
    choose(page, "End the comparison")
    expect(page.get_by_test_id("input-space-b")).to_be_hidden()


def test_a_preset_opens_with_its_note(visit):
    page = visit("epoch=0", pictures=False)
    button(page, "Gallery").click()
    page.get_by_role("button", name="Circles by folding").click()
    expect_notice(page, "a third of the plane")
    expect(page).to_have_url(re.compile("dataset=circles.*steps=1&"))


@pytest.mark.needs_server
def test_a_sweep_fills_its_chart_and_opens_a_run(visit):
    page = visit("dataset=sin&steps=1&stop=100&epoch=0", pictures=False)
    choose(page, "Sweep")
    expect(page.locator("#sweep-strip .done")).to_have_count(9)
    training = chart(page, "sweep-chart")["data"][0]
    assert training["y"] == [
        page_run(100, l2=float(l2), **SIN)["train_loss"] for l2 in training["x"]
    ]
    last = page_run(100, l2=1, **SIN)["test_loss"]
    expect(page.get_by_role("img", name=f"λ = 1: loss {last:#.4g}")).to_be_visible()
    page.get_by_label("Setting to sweep").select_option("gaussians")
    page.get_by_role("button", name="S = 8").click()
    expect_frame(page, page_run(100, gaussians=8, **SIN))


def test_a_cancelled_sweep_asks_for_no_more(visit):
    page = visit("stop=20000&epoch=0", charts=False, pictures=False)
    choose(page, "Sweep")
    button(page, "Cancel").click()
    expect(page.locator("#sweep-status")).to_contain_text("Cancelled")
    requests = []
    page.on("request", lambda request: "/api/" in request.url and requests.append(request))
    page.wait_for_timeout(700)
    assert requests == []


def test_overlays_and_pointing_change_the_panels(visit):
    page = visit("epoch=100", epoch=100)
    plain = picture(page, "vector-field")
    choose_overlay(page, "curl")
    assert picture(page, "vector-field") != plain

    overlays = page.locator(".panel .view:not(.second, #easel) .overlay")
    snapshot = "canvases => canvases.map(canvas => canvas.toDataURL())"
    before = overlays.evaluate_all(snapshot)
    page.get_by_test_id("input-space").hover()
    page.wait_for_timeout(300)
    assert all(old != new for old, new in zip(before, overlays.evaluate_all(snapshot), strict=True))
    page.get_by_test_id("input-space").press("Enter")
    expect(page.locator("#announcement")).to_contain_text(re.compile(r"moves to .*class \d, p = "))

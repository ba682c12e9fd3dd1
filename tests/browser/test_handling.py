import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.actions import (
    button,
    drag,
    epoch_chart,
    expect_epoch,
    expect_frame,
    expect_notice,
    number,
    picture,
    saved,
    shared_link,
    slide,
)
from tests.browser.fingers import swipe
from tests.helpers import page_run, unpack
from vfnn_core import make_dataset


def state_on_screen(page):
    file = saved(page)
    return unpack(
        next(f["state"] for f in file["runs"][0]["frames"] if f["epoch"] == file["epoch"])
    )


def pixel(page, point):
    """Where the field panel shows a point, and its pixels per unit."""
    X = np.vstack([make_dataset("moons", split=split)[0] for split in ("train", "test")])
    box = page.get_by_test_id("vector-field").bounding_box()
    size = np.array([box["width"], box["height"]])
    scale = 0.88 * min(size / np.ptp(X, axis=0))
    offset = scale * (point - (X.min(axis=0) + X.max(axis=0)) / 2) * [1, -1]
    return np.array([box["x"], box["y"]]) + size / 2 + offset, scale


def expect_loss_to_leave(page, text):
    expect(page.get_by_test_id("train-loss")).not_to_have_text(text)
    expect(page.locator(".progress")).to_have_attribute("aria-busy", "false")


def test_rewinding_shows_a_real_epoch_and_a_change_replaces_the_future(visit):
    page = visit("epoch=1000", epoch=1000, pictures=False)
    box = page.locator("#chart").bounding_box()
    middle = box["y"] + box["height"] / 2
    drag(page, (box["x"] + 700, middle), (box["x"] + 301, middle))
    epoch = int(page.get_by_role("slider", name="Rewind").input_value())
    assert epoch == pytest.approx(1000 * (301 - 60) / (box["width"] - 80), abs=3)
    expect_frame(page, page_run(epoch))
    assert epoch_chart(page)[0]["training"][-1][0] == 1000
    slide(page, "Penalty", "End")
    assert epoch_chart(page)[0]["training"][-1][0] == epoch


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_dragging_a_centre_moves_it_and_undo_puts_it_back(visit, by):
    page = visit("epoch=200", epoch=200, has_touch=by == "touch")
    loss, before = page.get_by_test_id("train-loss").inner_text(), unpack(page_run(200)["state"])
    start, scale = pixel(page, before[6:8])
    end = start + np.array([40, -20])
    if by == "mouse":
        drag(page, start, end)
    else:
        swipe(page, (start, end - start))
    expect_loss_to_leave(page, loss)
    expected = before.copy()
    expected[6:8] += np.array([40, 20]) / scale
    assert_allclose(state_on_screen(page), expected, atol=0.02)
    button(page, "Undo").click()
    expect(page.get_by_test_id("train-loss")).to_have_text(loss)
    expect(button(page, "Undo")).to_be_hidden()


@pytest.mark.needs_server
def test_a_notice_waits_for_the_end_of_a_drag_so_that_the_panel_stays_under_it(visit):
    page = visit("epoch=20", epoch=20, failing_requests=True)
    picture(page, "vector-field")
    box = page.get_by_test_id("vector-field").bounding_box()
    start, _ = pixel(page, unpack(page_run(20)["state"])[6:8])
    page.route("**/api/train", lambda route: route.abort())
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*start + 9)
    for _ in range(2):  # by its second try, the page knows of the failure
        page.wait_for_event("requestfailed")
    assert page.get_by_test_id("vector-field").bounding_box() == box
    page.mouse.up()
    expect_notice(page, "server")


def test_keyboard_edits_train_on_and_travel_in_a_link(visit):
    page = visit("epoch=100&stop=160", epoch=100)
    loss, before = page.get_by_test_id("train-loss").inner_text(), unpack(page_run(100)["state"])
    picture(page, "transformed-space")
    for panel in ("vector-field", "transformed-space"):
        for key in ("Enter", "Enter", "ArrowUp", "ArrowUp", "ArrowUp"):
            page.get_by_test_id(panel).press(key)
    expect_loss_to_leave(page, loss)
    after = state_on_screen(page)
    assert set(np.flatnonzero(abs(after - before) > 1e-4)) - {32} == {33, 64, 65, 66}
    assert np.hypot(*after[64:66]) == pytest.approx(np.hypot(*before[64:66]), rel=1e-5)

    button(page, "Play").click()
    expect_epoch(page, 160)
    assert number(page, "train-loss") != pytest.approx(page_run(160)["train_loss"], rel=1e-3)
    again = visit(url=shared_link(page), epoch=160, pictures=False)
    assert state_on_screen(again).tobytes() == state_on_screen(page).tobytes()


def test_a_run_too_large_for_a_link_offers_the_file(visit):
    page = visit("gaussians=128&epoch=1", epoch=1)
    for key in ("Enter", "ArrowUp"):
        page.get_by_test_id("vector-field").press(key)
    button(page, "Share").click()
    expect_notice(page, "too large to fit in a link")
    with page.expect_download() as download:
        button(page, "Save the file").click()
    assert download.value.suggested_filename == "vfnn-moons-1.json"

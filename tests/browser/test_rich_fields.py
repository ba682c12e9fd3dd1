"""Knots, sources, vortices, the implicit step and the way back, as a visitor meets them."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from scripts.harness import wait_for_epoch
from tests.browser.actions import (
    button,
    choose,
    choose_overlay,
    expect_frame,
    expect_notice,
    from_file_menu,
    open_file,
    picture,
    shared_link,
    slide,
)
from tests.browser.test_handling import expect_loss_to_leave, pixel, state_on_screen
from tests.browser.test_whole_model import expect_same_parameters, run_script
from tests.helpers import page_run, unpack

SHARE_OF_TINTED_PIXELS = """(canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const {data} = copy.getImageData(0, 0, canvas.width, canvas.height);
    let pink = 0;
    for (let i = 0; i < data.length; i += 4)
        pink += data[i] > data[i + 2] && data[i + 2] > data[i + 1] + 8;
    return (4 * pink) / data.length;
}"""


def test_flow_time_changes_a_field_with_knots(visit):
    page = visit("dataset=spiral&knots=4&epoch=200", epoch=200)
    before = picture(page, "vector-field")
    slide(page, "Flow time", "Home")
    assert picture(page, "vector-field") != before
    expect(page.get_by_text("at this flow time only")).to_be_visible()


@pytest.mark.parametrize(
    ("elements", "blank", "tinted"),
    [("vortex", "Divergence", "Curl"), ("source", "Curl", "Divergence")],
)
def test_each_kind_leaves_one_overlay_blank(visit, elements, blank, tinted):
    page = visit(f"elements={elements}&gaussians=2&epoch=300", epoch=300)
    shares = {}
    for overlay in (blank, tinted):
        choose_overlay(page, overlay)
        picture(page, "vector-field")
        shares[overlay] = page.get_by_test_id("vector-field").evaluate(SHARE_OF_TINTED_PIXELS)
    assert shares[blank] < 0.005 < 0.02 < shares[tinted]


@pytest.mark.parametrize("elements", ["vortex", "source"])
def test_a_strength_is_dragged_by_its_arrow(visit, elements):
    page = visit(f"elements={elements}&gaussians=1&epoch=0")
    loss = page.get_by_test_id("train-loss").inner_text()
    before = unpack(page_run(0, elements=elements, gaussians=1)["state"])
    centre, scale = pixel(page, before[:2])
    box = page.get_by_test_id("vector-field").bounding_box()
    radius = 0.065 * min(box["width"], box["height"])
    diagonal = np.array([1, -1]) / np.sqrt(2)
    if elements == "vortex":  # three quarters of a turn, anticlockwise, drawn at half its angle
        path, strength = radius * np.array([[1, 0], [0, -1], [-1, 0], [0, 1]]), 3 * np.pi
    else:
        path, strength = np.outer([radius, -radius - 0.3 * scale], diagonal), -2
    page.mouse.move(*centre + path[0])
    page.mouse.down()
    for offset in path[1:]:
        page.mouse.move(*centre + offset, steps=3)
    page.mouse.up()
    expect_loss_to_leave(page, loss)
    assert_allclose(state_on_screen(page), [*before[:2], strength, *before[3:]], atol=0.15)


def test_unconverged_sweeps_are_named_and_the_button_cures_them(visit):
    page = visit("dataset=circles&integrator=crank-nicolson&steps=2&epoch=300", 300)
    expect_notice(page, "iterations do not converge")
    button(page, "Start again with N = 4").click()
    expect(page.locator("#notices")).to_be_empty()
    assert "steps=2" not in shared_link(page)


def test_a_smooth_flow_returns_and_a_folded_one_does_not(visit):
    page = visit("dataset=sin&steps=1&epoch=500", epoch=500)
    choose(page, "Replay with finer steps")
    button(page, "Run backwards").click()
    notes = page.locator("#replay .strip small")
    expect(notes.first).to_have_text(re.compile(r"\d+ of \d+ do not return"))
    expect(notes.nth(3)).to_have_text(re.compile(r"all \d+ return, and end 0\.00 from their start"))
    button(page, "Run backwards").click()
    expect(notes.first).to_contain_text("held-out accuracy")


def test_every_option_at_once_travels_by_script_link_and_file(visit, server):
    settings = {"dataset": "spiral3", "elements": "all", "knots": 3, "change": 0.01, "extra": 1}
    settings |= {"integrator": "crank-nicolson", "l1": 0.003, "dropout": 0.2, "samples": 90}
    query = "&".join(f"{name}={value}" for name, value in settings.items())
    page, frame = visit(f"{query}&epoch=20", epoch=20), page_run(20, **settings)
    expect_frame(page, frame)
    button(page, "File").click()
    button(page, "Copy as Python").click()
    expect(page.locator("#python-note")).to_contain_text("trains the run")
    expect_same_parameters(page, run_script(page))
    run = from_file_menu(page, "Save run").read_bytes()
    other = visit(url=shared_link(page), epoch=20, pictures=False)
    expect_frame(other, frame)
    other.goto(f"{server.url}/?epoch=0")
    wait_for_epoch(other, 0)
    open_file(other, run)
    expect_frame(other, frame)

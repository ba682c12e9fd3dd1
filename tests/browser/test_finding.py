"""The first screen is quiet, the rest is near, and every figure can be taken along."""

import csv

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from components.page.presets import PRESETS
from tests.browser.actions import button, choose, expect_epoch
from tests.helpers import page_run

PRESSABLE = """() => [...document.querySelectorAll("a, button, select, input, canvas[tabindex]")]
    .filter((each) => each.checkVisibility({visibilityProperty: true}))
    .filter((each) => each.getBoundingClientRect().top < innerHeight).length"""


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def test_the_first_screen_is_quiet_and_settings_cover_no_panel(visit):
    page = visit("", reduced_motion="reduce", pictures=False)
    assert page.evaluate(PRESSABLE) <= 34
    expect(page.get_by_text("Folded", exact=True)).to_be_hidden()
    choose(page, "Settings")
    expect(page.get_by_role("slider", name="Dropout")).to_be_in_viewport()
    last, settings = (
        page.locator(each).bounding_box() for each in ("#transformed-space", "#settings")
    )
    assert last["x"] + last["width"] <= settings["x"]
    choose(page, "Gallery")
    expect(page.locator("#gallery .card:has(canvas)")).to_have_count(len(PRESETS))
    choose(page, "Circles by folding")
    expect(page.get_by_text("Folded", exact=True)).to_be_visible()


def test_hidden_parts_stay_hidden(visit):
    page = visit("epoch=0&hide=dataset,model,more,l2&panels=vector-field", pictures=False)
    expect(page.locator(".toolbar [data-control]:visible")).to_have_count(4)
    expect(page.locator(".panel:visible")).to_have_id("vector-field")


@pytest.mark.needs_server
def test_a_learning_curve_goes_into_a_spreadsheet_and_on_a_slide(visit):
    page = visit("stop=10&epoch=0", pictures=False, device_scale_factor=1)
    expect_epoch(page, 0)
    choose(page, "Learning curve")
    rows = list(csv.DictReader(downloaded(page, "Save as CSV").read_text().splitlines()))
    wanted = [page_run(10, samples=int(row["samples"]))["test_loss"] for row in rows]
    assert [float(row["test_loss"]) for row in rows] == wanted
    assert len(rows) == 9


def test_a_figures_picture_holds_what_the_screen_shows(visit, tmp_path):
    page = visit("samples=40&stop=30&epoch=30", 30)
    for study, last in (("Sweep", "#sweep-chart .trace"), ("Bias and variance", "#bundles i")):
        choose(page, study)
        expect(button(page, "Save as picture")).to_be_visible()
        page.wait_for_selector(last, state="attached")
        page.wait_for_timeout(700)
        picture = Image.open(downloaded(page, "Save as picture")).convert("RGB")
        dialog = page.locator("dialog[open]")
        dialog.screenshot(
            path=tmp_path / "screen.png",
            style="dialog :is(select, .text-button, .icon-button) {opacity: 0}",
        )
        screen = Image.open(tmp_path / "screen.png").convert("RGB")
        picture = picture.crop((0, 0, 3 * screen.width, 3 * screen.height))
        coarse = [
            np.array(each.resize((30, 20), Image.Resampling.BOX), float)
            for each in (picture, screen)
        ]
        assert abs(coarse[0] - coarse[1])[1:-1, 1:-1].max() < 14 < np.ptp(coarse[1]) / 3, study
        choose(page, "Close")

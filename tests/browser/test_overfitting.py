"""Wrong labels, the regularizers' menu, early stopping and the final test."""

import math
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from components.api.messages import TrainRequest
from components.api.settings import Settings
from components.api.training import train_chunk
from scripts.harness import wait_for_epoch
from tests.browser.actions import (
    button,
    choose,
    epoch_chart,
    expect_epoch,
    expect_frame,
    further_settings,
    number,
    open_file,
    picture,
    saved,
    shared_link,
    slide,
)
from tests.browser.test_whole_model import expect_same_parameters, run_script
from tests.components.test_cures import CASE, final_accuracy
from tests.helpers import page_run

QUERY = "&".join(f"{name}={value}" for name, value in CASE.items())


@pytest.mark.needs_server
def test_each_regularizer_is_live_and_travels_in_links_files_and_scripts(visit):
    page = visit("samples=60&flip=0.1&epoch=5&stop=30", epoch=5, pictures=False)
    for name, label in (("l1", "L1 penalty"), ("dropout", "Dropout"), ("jitter", "Jitter")):
        page.get_by_label("Regularizer").select_option(name)
        expect(page.locator(".sliders input:visible")).to_have_count(4)
        for _ in range(5):
            slide(page, label, "ArrowRight")
        button(page, "Step").click()
    expect(page.locator("#penalty-also")).to_have_text("also λ₁ = 0.001, p = 0.25")
    button(page, "Play").click()
    expect_epoch(page, 30)
    assert "λ₁ = 0.001, p = 0.25, σ = 0.25" in [text for _, text in epoch_chart(page)[1]]
    file = saved(page)
    assert file["runs"][0]["frames"][-1]["state"] != page_run(30, samples=60, flip=0.1)["state"]
    button(page, "File").click()
    button(page, "Copy as Python").click()
    expect(page.locator("#python-note")).to_contain_text("trains the run")
    expect_same_parameters(page, run_script(page))

    again = visit(url=shared_link(page), epoch=30, pictures=False)
    assert saved(again)["runs"][0]["frames"][-1] == file["runs"][0]["frames"][-1]
    expect(again.get_by_role("slider", name="L1 penalty")).to_be_visible()
    choose(again, "Compare")
    expect_frame(again, page_run(30, samples=60, flip=0.1), "-b")
    open_file(again, file)
    expect(again.get_by_test_id("input-space-b")).to_be_hidden()
    assert saved(again) == file


def test_one_press_stops_early_and_the_final_test_goes_with_its_epoch(visit):
    page = visit(f"{QUERY}&speed=2000", epoch=1000, pictures=False)  # keyframes far apart
    request = TrainRequest(settings=Settings(**CASE), until=1000)
    best = min(train_chunk(request, math.inf)["frames"], key=lambda frame: frame["test_loss"])
    button(page, "Enlarge the chart").click()
    assert page.locator("#chart").bounding_box()["height"] > 400
    page.get_by_role("button", name="Stop early").click()
    expect_frame(page, best)
    button(page, "Final test").click()
    score = page.locator("#final-score")
    expect(score).to_contain_text(f" {100 * final_accuracy(best, **CASE):g}% correct")
    slide(page, "Rewind", "End")
    expect(score).to_be_empty()
    button(page, "Final test").click()
    expect(score).to_contain_text("run 2 tests")


def test_own_data_does_not_inherit_wrong_labels_and_keeps_rows_for_a_final_test(visit):
    page = visit("flip=0.2&stop=5&epoch=0", pictures=False)
    choose(page, "Upload a table…", "Iris", "Use this data")
    expect_epoch(page, 5)
    assert saved(page)["runs"][0]["settings"]["flip"] == 0
    choose(page, "Final test")
    expect(page.locator("#final-score")).to_contain_text("on 15 unused points")


def test_the_switches_clear_the_picture_and_are_shared(visit):
    page = visit(f"{QUERY}&steps=1&epoch=300", epoch=300)
    pictures = [picture(page, "input-space")]
    for name in ("Show held-out points", "Mark folds"):
        with further_settings(page) as settings:
            settings.get_by_label(name).uncheck()
        pictures.append(picture(page, "input-space"))
    assert len(set(pictures)) == 3
    assert shared_link(page).endswith("heldout=0&folds=0")


@pytest.mark.parametrize(
    ("setting", "panel"), [("dropout=0.5", "vector-field"), ("jitter=0.3", "input-space")]
)
def test_chance_shows_while_it_trains_and_not_at_rest(visit, setting, panel):
    """So slowly that nothing else moves."""
    page = visit(
        f"{setting}&lr=0.001&before=99:0:0.5&epoch=100&speed=1",
        100,
        reduced_motion="no-preference",
    )
    at_rest, seen = picture(page, panel), set()
    button(page, "Play").click()
    while len(seen) < 4:
        seen.add(page.get_by_test_id(panel).evaluate("canvas => canvas.toDataURL()"))
        assert number(page, "epoch") < 110
    button(page, "Pause").click()
    slide(page, "Rewind", "Home")
    page.get_by_role("slider", name="Rewind").fill("100")
    wait_for_epoch(page, 100)
    assert picture(page, panel) == at_rest


def test_l1_counts_the_gaussians_that_are_left(visit):
    page = visit("l1=0.02&epoch=200", epoch=200)
    left = page_run(200, l1=0.02)["active"]
    assert 0 < left < 16
    expect(page.get_by_test_id("vector-field")).to_have_accessible_name(
        re.compile(f" {left} are non-zero")
    )


def test_a_saved_run_of_each_format_opens_and_trains_on(visit):
    page = visit("epoch=0")
    for name, epoch in [("run-1.json", 3), ("run-1-own.json", 2), ("run-2.json", 4)]:
        open_file(page, (Path(__file__).parents[1] / "samples" / name).read_bytes())
        expect_epoch(page, epoch)
        button(page, "Step").click()
        expect_epoch(page, epoch + 1)
        assert not re.search("NaN|undefined", page.inner_text("body") + page.url), name

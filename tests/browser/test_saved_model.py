"""A saved model holds no points, so the page gives it no score."""

import re

from playwright.sync_api import expect

from scripts.harness import ROOT, wait_for_epoch
from tests.browser.actions import (
    button,
    choose,
    expect_frame,
    expect_notice,
    open_file,
    picture,
    saved,
)

MODEL = (ROOT / "tests" / "samples" / "model-1-table.json").read_bytes()
OFFERED = {"Open…", "All panels", "Input space", "Vector field", "Transformed space"}


def expect_the_model_alone(page):
    expect_notice(page, "A saved model holds no points")
    expect(page.locator("#class-legend")).to_have_text("ashelmoak")
    expect(page.get_by_test_id("input-space")).to_have_accessible_name(re.compile("saved model"))
    said = page.locator("#playground").aria_snapshot()
    assert not re.search(r"(?i)accuracy|loss|held.out|epoch|% of the \w+ points", said)
    assert not re.search(r'"(Play|Compare|Sweep .|Share|Final test|Bias and variance)"', said)


def test_it_is_shown_without_points_or_scores_until_data_is_chosen(visit):
    page = visit("compare=1&epoch=3", 3)
    button(page, "Enlarge the chart").click()
    open_file(page, MODEL)
    expect_the_model_alone(page)
    button(page, "File").click()
    commands = page.locator("#file-sheet").get_by_role("button").all_inner_texts()
    assert set(commands) == OFFERED | {"Record the flow"}
    with page.expect_download():
        button(page, "All panels").click()
    drawn, address = picture(page, "input-space"), page.url
    assert "edit=" not in address, "another tab would score these weights on its own points"

    page.reload(wait_until="domcontentloaded")
    expect_the_model_alone(page)
    for key in ("Space", "ArrowRight"):
        page.keyboard.press(key)
    page.get_by_role("link", name="Lessons").click()
    page.go_back(wait_until="domcontentloaded")
    expect_the_model_alone(page)
    assert picture(page, "input-space") == drawn

    choose(page, "spiral3")
    button(page, "Step").click()
    wait_for_epoch(page, 1)
    [run] = saved(page)["runs"]
    assert [each["state"] for each in run["segments"]] == [None], "the weights are the seed's"
    expect_frame(page, run["frames"][-1])
    button(page, "Bring it back").click()
    expect_the_model_alone(page)

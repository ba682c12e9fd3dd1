"""All that is on screen is true now, and a run that cannot learn says why."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness import wait_for_epoch
from tests.browser.actions import button, drag, expect_epoch, expect_notice, number, slide

DIMMED = "0.15"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("lr=10", "learning rate"),
        ("l2=0.1", "λ = 0.1"),
        ("gaussians=1", "so few gaussians"),
        ("model=mlp&activation=relu&lr=0.1&before=200:0:10", "does not bring them back"),
        ("lr=10&gaussians=128&steps=1", "diverged"),
    ],
)
def test_a_dead_run_says_why_and_its_button_cures_it(visit, query, cause):
    page = visit(f"dataset=circles&{query}&speed=2000&stop=600", pictures="mlp" in query)
    expect_notice(page, cause)
    if cause == "diverged":
        expect(button(page, "Play")).to_be_disabled()
    page.get_by_role("button", name="Start over with").click()
    expect(page.locator("#notices")).to_be_empty()
    wait_for_epoch(page, 600)
    assert number(page, "test-accuracy") > 95
    expect(page.locator("#notices")).to_be_empty()


def test_slow_starters_and_a_preset_that_means_to_fail_get_no_warning(visit):
    page = visit("epoch=0", pictures=False)
    for query in (
        "dataset=spiral3&b.model=mlp&epoch=300",
        "dataset=circles&l2=0.01&b.lr=0.1&b.l2=0&epoch=300",
        "dataset=circles&steps=1&b.l2=0.05&epoch=1000",
    ):
        page.goto(f"{page.url.split('?')[0]}?{query}")
        expect_epoch(page, query.split("=")[-1])
        page.wait_for_timeout(100)
        expect(page.locator("#notices")).to_be_empty()


def test_while_the_server_is_away_nothing_of_the_old_run_passes_for_the_new(visit):
    page = visit("epoch=200", epoch=200, failing_requests=True, pictures=False)
    page.route("**/api/train", lambda route: route.abort())
    button(page, "circles").click()
    expect(page.get_by_test_id("test-accuracy")).to_have_text("…")
    expect(page.locator("#input-space .view").first).to_have_css("opacity", DIMMED)
    page.unroute("**/api/train")
    expect_epoch(page, 0)
    expect(page.locator("#input-space .view").first).to_have_css("opacity", "1")


def test_a_presets_sentence_goes_with_its_run(visit):
    page = visit("epoch=0", pictures=False)
    page.get_by_role("link", name="See what λ does").click()
    expect_notice(page, "labels are wrong")
    button(page, "New seed").click()
    expect(page.locator("#notices")).to_be_empty()


def test_compare_tells_of_earlier_differences_and_whose_script_it_gives(visit):
    page = visit("compare=1&b.before=20:0.05:0.5&epoch=30", epoch=30, pictures=False)
    expect(page.locator("#differences")).to_contain_text("λ differed until epoch 20")
    expect(page.locator("#differences")).not_to_contain_text("same")
    button(page, "File").click()
    button(page, "Copy as Python").click()
    expect(page.locator("#python-note")).to_contain_text("run B alone")


def test_a_lessons_slider_starts_the_training_that_it_promises(visit, server):
    page = visit(
        url=f"{server.url}/lessons/build-a-field/6", reduced_motion="reduce", pictures=False
    )
    slide(page, "Gaussians", "ArrowRight")
    wait_for_epoch(page, 10)


def test_clear_and_the_eraser_take_the_old_names_away(visit):
    page = visit("epoch=0&stop=5")
    for name in ("Your own data", "Upload a table…", "Iris", "Use this data"):
        button(page, name).click()
    expect_epoch(page, 5)  # although it was paused
    for name in ("Your own data", "Draw points", "Erase"):
        button(page, name).click()
    box = page.get_by_test_id("easel").bounding_box()
    for share in range(8, 50, 4):  # setosa lies to the upper left
        x = box["x"] + box["width"] * share / 100
        drag(page, (x, box["y"] + 3), (x, box["y"] + box["height"] - 3))
    expect(page.locator("#class-legend")).to_have_text("versicolorvirginica")
    button(page, "Clear").click()
    assert not re.search("Iris|setosa|virginica", page.locator("main").inner_text())

"""All that is on screen is true now, and a run that cannot learn says why."""

import re

import pytest
from playwright.sync_api import expect

from scripts.harness import Server, wait_for_epoch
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
    page = visit(f"dataset=circles&{query}&speed=2000&stop=600")
    expect_notice(page, cause)
    if cause == "diverged":
        expect(button(page, "Play")).to_be_disabled()
    page.get_by_role("button", name="Start over with").click()
    expect(page.locator("#notices")).to_be_empty()
    wait_for_epoch(page, 600)
    assert number(page, "test-accuracy") > 95
    expect(page.locator("#notices")).to_be_empty()


def test_slow_starters_and_a_preset_that_means_to_fail_get_no_warning(visit):
    page = visit("epoch=0")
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
    page = visit("epoch=200", epoch=200, failing_requests=True)
    page.route("**/api/train", lambda route: route.abort())
    button(page, "circles").click()
    expect(page.get_by_test_id("test-accuracy")).to_have_text("…")
    expect(page.locator("#input-space .view").first).to_have_css("opacity", DIMMED)
    page.unroute("**/api/train")
    expect_epoch(page, 0)
    expect(page.locator("#input-space .view").first).to_have_css("opacity", "1")


LESSON = """title = "Late"
summary = "Its goal is met on the way to its epoch."
[[steps]]
title = "One"
text = "Look."
link = "epoch=400"
challenge = { task = "Rewind.", goal = ["epoch < 100"] }
"""


def test_epochs_on_the_way_can_be_seen_but_solve_no_challenge(visit, tmp_path):
    (tmp_path / "late.toml").write_text(LESSON)
    page, held = visit(url="about:blank", epoch=None), []

    def stop_early(route):
        asked = route.request.post_data_json
        if asked.get("checkpoint") and not held:
            return held.append(route)
        return route.continue_(post_data=asked if held else asked | {"until": 30})

    with Server(VFNN_LESSONS=str(tmp_path)) as server:
        page.route("**/api/train", stop_early)
        page.goto(f"{server.url}/lessons/late", wait_until="domcontentloaded")
        expect_epoch(page, 30)
        expect(page.locator(".panels")).to_have_attribute("aria-busy", "true")
        for part in ("#input-space .view", "#chart"):
            expect(page.locator(part).first).to_have_css("opacity", "1")
        expect(page.locator("#challenge-status")).not_to_contain_text("Solved")
        held[0].continue_()
        expect_epoch(page, 400)
        expect(page.locator("#challenge-status")).to_have_text("Not solved yet")
        slide(page, "Rewind", "Home")
        expect(page.locator("#challenge-status")).to_have_text("✓ Solved")


def test_a_presets_sentence_goes_with_its_run(visit):
    page = visit("epoch=0")
    page.get_by_role("link", name="See what λ does").click()
    expect_notice(page, "labels are wrong")
    button(page, "New seed").click()
    expect(page.locator("#notices")).to_be_empty()


def test_compare_tells_of_earlier_differences_and_whose_script_it_gives(visit):
    page = visit("compare=1&b.before=20:0.05:0.5&epoch=30", epoch=30)
    expect(page.locator("#differences")).to_contain_text("λ differed until epoch 20")
    expect(page.locator("#differences")).not_to_contain_text("same")
    button(page, "File").click()
    button(page, "Copy as Python").click()
    expect(page.locator("#python-note")).to_contain_text("run B alone")


def test_a_lessons_slider_starts_the_training_that_it_promises(visit, server):
    page = visit(url=f"{server.url}/lessons/build-a-field/6", reduced_motion="reduce")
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

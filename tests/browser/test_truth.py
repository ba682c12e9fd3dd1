"""All that is on screen is true now."""

import csv
import re

import pytest
from playwright.sync_api import expect

from scripts.harness import wait_for_epoch
from tests.browser.actions import (
    button,
    choose,
    drag,
    expect_epoch,
    expect_notice,
    from_file_menu,
    number,
    open_file,
    open_preset,
    picture,
    saved,
    slide,
    type_into,
)

DIMMED = "0.15"


def test_while_the_server_is_away_nothing_of_the_old_run_passes_for_the_new(visit):
    page = visit("epoch=200", epoch=200, failing_requests=True, pictures=False)
    page.route("**/api/train", lambda route: route.abort())
    choose(page, "circles")
    expect(page.get_by_test_id("test-accuracy")).to_have_text("…")
    expect(page.locator("#input-space .view").first).to_have_css("opacity", DIMMED)
    page.unroute("**/api/train")
    expect_epoch(page, 0)
    expect(page.locator("#input-space .view").first).to_have_css("opacity", "1")


def test_a_presets_sentence_goes_with_its_run(visit):
    page = visit("epoch=0", pictures=False)
    open_preset(page, "Overfitting")
    expect_notice(page, "labels are wrong")
    choose(page, "Settings", "New seed", "Settings")
    expect(page.locator("#notices")).to_be_empty()


def test_compare_tells_of_earlier_differences_and_whose_script_it_gives(visit):
    page = visit("compare=1&b.before=20:0.05:0.5&epoch=30", epoch=30, pictures=False)
    expect(page.locator("#differences")).to_contain_text("λ differed until epoch 20")
    expect(page.locator("#differences")).not_to_contain_text(re.compile("same settings|Everything"))
    button(page, "File").click()
    button(page, "Copy as Python").click()
    expect(page.locator("#python-note")).to_contain_text("only run B")


def test_a_lessons_slider_starts_the_training_that_it_promises(visit, server):
    page = visit(
        url=f"{server.url}/lessons/build-a-field/6", reduced_motion="reduce", pictures=False
    )
    slide(page, "Gaussians", "ArrowRight")
    wait_for_epoch(page, 10)


def test_clear_and_the_eraser_take_the_old_names_away(visit):
    page = visit("epoch=0&stop=5")
    choose(page, "Upload a table…", "Iris", "Use this data")
    expect_epoch(page, 5)  # although it was paused
    choose(page, "Draw points", "Erase")
    box = page.get_by_test_id("easel").bounding_box()
    for share in range(8, 50, 4):  # setosa lies to the upper left
        x = box["x"] + box["width"] * share / 100
        drag(page, (x, box["y"] + 3), (x, box["y"] + box["height"] - 3))
    expect(page.locator("#class-legend")).to_have_text("versicolorvirginica")
    button(page, "Clear").click()
    assert not re.search("Iris|setosa|virginica", page.locator("main").inner_text())


def test_other_points_end_drawing_and_reset_the_view(visit):
    page = visit("epoch=0&flow=0&view=2,0,0,1,0,0")
    choose(page, "Draw points")
    expect(page.get_by_test_id("easel")).to_be_visible()
    type_into(page, "Noise", 0.4)
    expect(page.get_by_test_id("easel")).to_be_hidden()
    expect(page.locator("#flow-time-value")).to_have_text("1.00")
    whole = picture(page, "input-space")
    assert whole == picture(visit("epoch=0&noise=0.4"), "input-space")
    page.get_by_test_id("input-space").press("+")
    choose(page, "Reset view")
    assert picture(page, "input-space") == whole


@pytest.mark.needs_server
def test_files_made_offline_after_an_edit_hold_no_figures_from_before_it(visit):
    page = visit("epoch=20", 20, failing_requests=True)
    before = number(page, "train-loss")
    picture(page, "vector-field")
    page.route("**/api/train", lambda route: route.abort())
    for key in ("Enter", *["ArrowUp"] * 8):
        page.get_by_test_id("vector-field").press(key)
    rows = list(csv.DictReader(from_file_menu(page, "Metrics as CSV").read_text().splitlines()))
    assert [bool(row["train_loss"]) for row in rows] == [True] * 20 + [False]
    file = saved(page)
    page.unroute_all()
    loss = page.get_by_test_id("train-loss")
    expect(loss).not_to_have_text(f"{before:#.4g}")
    other = visit("epoch=0", pictures=False)
    open_file(other, file)
    expect(other.get_by_test_id("train-loss")).to_have_text(loss.inner_text())


def test_a_table_that_is_saved_again_under_the_dialog_is_still_read(visit, tmp_path):
    page, table = visit("epoch=0", pictures=False), tmp_path / "fruit.csv"
    rows = "".join(f"{i},{i % 7},{i % 5},{'pear' if i % 2 else 'fig'}\n" for i in range(40))
    table.write_text("a,b,c,sort\n" + rows)
    choose(page, "Upload a table…")
    page.set_input_files("#table-file", table)
    expect(button(page, "Use this data")).to_be_enabled()
    table.write_text("a,b,c,sort\n" + rows * 2)
    page.get_by_label("Plot", exact=True).select_option("components")
    choose(page, "Use this data")
    expect_notice(page, "trains on 32 rows")


@pytest.mark.needs_server
def test_a_late_file_or_script_does_not_take_over_another_run(visit):
    page, held = visit("epoch=7", 7, pictures=False), []
    file = saved(page)
    page.route(re.compile("/api/(open|script)"), lambda route: held.append(route))
    choose(page, "File", "Copy as Python")
    expect(page.locator("#python-note")).to_have_text("Writing the script…")
    choose(page, "Close")
    open_file(page, file)
    expect_notice(page, "Opening")
    choose(page, "circles")
    page.unroute_all()
    expect_notice(page, "the run was not replaced")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(button(page, "Data")).to_have_text("circles")
    choose(page, "Show the file")
    expect_epoch(page, 7)


def test_without_motion_a_lesson_shows_the_trained_model_and_arrows_turn_its_pages(visit, server):
    url = f"{server.url}/lessons/hidden-layers"
    page = visit(url=f"{url}/4", epoch=1500, reduced_motion="reduce", pictures=False)
    expect(button(page, "Play")).to_be_visible()
    choose(page, "Present")
    page.get_by_role("slider", name="Units").click()
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(f"{url}/3")

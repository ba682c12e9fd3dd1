"""What a person made is kept, or can be brought back."""

import re

from playwright.sync_api import expect

from tests.browser.actions import (
    choose,
    drag,
    edit,
    expect_epoch,
    expect_notice,
    expect_run,
    open_file,
    saved,
    show_solution,
    slide,
)


def own_data(page):
    expect(page.get_by_test_id("epoch")).to_have_text(re.compile(r"\d"))
    return saved(page)["runs"][0]["settings"]["own"]


def test_an_edit_outlives_compare_and_a_change_to_the_other_run(visit):
    page = visit("epoch=40&stop=60", epoch=40)
    loss = edit(page)
    segments = saved(page)["runs"][0]["segments"]
    choose(page, "Compare")
    expect_run(page, 40, loss)
    expect(page.get_by_test_id("train-loss-b")).to_have_text(loss)
    expect(page.locator("#differences")).to_contain_text("Everything else is the same")
    slide(page, "Steps", "Home")
    choose(page, "Play")
    expect_epoch(page, 60)
    assert saved(page)["runs"][0]["segments"] == segments
    expect(page.locator("#differences")).to_contain_text("A was edited by hand at epoch 40")
    expect(page.locator("#differences")).not_to_contain_text("Everything else")


def test_undo_takes_back_one_change_at_a_time_and_redo_restores_the_later_epochs(visit):
    page = visit("epoch=40&stop=80&speed=2000", epoch=40)
    untouched = page.get_by_test_id("train-loss").inner_text()
    edit(page)
    choose(page, "Play")
    expect_epoch(page, 80)
    at_80 = page.get_by_test_id("train-loss").inner_text()
    slide(page, "Penalty", "End")
    expect_epoch(page, 1080)
    whole = saved(page)
    page.keyboard.press("Control+z")
    expect_run(page, 80, at_80)
    page.keyboard.press("Control+z")
    expect_run(page, 40, untouched)
    page.keyboard.press("Control+Shift+z")
    choose(page, "Redo")
    expect_epoch(page, 1080)
    assert saved(page) == whole


def test_an_edit_too_long_for_a_link_outlives_a_reload_a_restart_and_another_page(visit, server):
    page = visit("dataset=spiral3&gaussians=64&optimizer=adam&lr=0.03&epoch=20", 20)
    loss = edit(page)
    page.reload()
    expect_run(page, 20, loss)
    choose(page, "circles", "Bring it back")
    expect_run(page, 20, loss)
    page.get_by_role("link", name="Lessons").click()
    page.go_back()
    expect_run(page, 20, loss)
    page.get_by_role("link", name="Playground").click()
    choose(page, "Bring it back")
    expect_run(page, 20, loss)


def test_no_drawing_replaces_another_and_an_unfinished_one_is_kept(visit):
    page = visit("samples=40&stop=5&epoch=0")
    moons = saved(page)
    choose(page, "Draw points", "Clear")
    drag(page, (80, 280), (350, 280))
    choose(page, "Done")
    expect_notice(page, "unfinished drawing is kept")
    page.reload()
    choose(page, "Continue drawing")
    expect(page.locator("#draw-status")).to_contain_text("two classes")
    page.reload()
    choose(page, "class 1")
    drag(page, (80, 460), (350, 460))
    expect_epoch(page, 5)  # although it was paused
    choose(page, "Done")
    drawn = own_data(page)
    assert drawn["labels"].count(0) == drawn["labels"].count(1) > 40

    choose(page, "moons")
    expect_epoch(page, 5)
    choose(page, "Draw points")
    page.mouse.click(200, 300)
    choose(page, "Undo stroke", "Redo stroke", "Undo stroke", "Done")
    assert own_data(page) is None
    choose(page, "Upload a table…", "Iris", "Use this data")
    iris = saved(page) if own_data(page)["name"] == "Iris" else None
    for file in (iris, moons):
        open_file(page, file)
    expect(page).to_have_url(re.compile("dataset=moons"))
    page.reload()
    choose(page, "Data")
    expect(page.locator("#own-sets .text-button")).to_have_text(
        ["Back to “Iris”", "Back to “drawn”"]
    )
    choose(page, "Back to “drawn”")
    assert own_data(page) == drawn


def test_a_lesson_keeps_each_steps_work_and_back_goes_to_the_step_before(visit, server):
    url = f"{server.url}/lessons/build-a-field"
    page = visit(url=url, reduced_motion="reduce")
    page.locator(".exercise button").first.click()
    verdict = page.locator(".exercise").inner_text()
    choose(page, "Next")
    show_solution(page)
    status = page.locator("#challenge-status")
    expect(status).to_have_text("Solved with the solution")
    loss = edit(page)
    choose(page, "Next", "Back")
    expect_run(page, 0, loss)
    page.reload()
    expect_run(page, 0, loss)
    choose(page, "Reset this page")
    expect(status).to_contain_text("Solved earlier with the solution, at epoch 0")
    page.keyboard.press("Control+z")
    expect_run(page, 0, loss)
    for step in (3, 2, 1):
        page.go_back()
        expect(page).to_have_url(re.compile(f"^{url}/{step}(/index.html)?$"))
    expect(page.locator(".exercise")).to_have_text(verdict, use_inner_text=True)


def test_an_edit_that_an_earlier_one_replaces_outlives_a_reload(visit):
    page = visit("epoch=60", epoch=60)
    first = edit(page)
    page.get_by_role("slider", name="Rewind").fill("40")
    expect_epoch(page, 40)
    second = edit(page)
    page.reload()
    expect_run(page, 40, second)
    choose(page, "Bring it back")
    expect_run(page, 60, first)
    choose(page, "Bring it back")
    expect_run(page, 40, second)
    choose(page, "Dismiss")
    page.reload()
    expect_run(page, 40, second)
    expect(page.locator("#notices")).to_be_empty()


def test_sets_have_names_of_their_own_and_can_be_removed(visit):
    page = visit("epoch=0&stop=1", pictures=False)
    choose(page, "Upload a table…", "Iris", "Use this data")
    choose(page, "Upload a table…")
    page.get_by_label("Plot", exact=True).select_option("components")
    choose(page, "Use this data", "moons", "Data")
    sets = page.locator("#own-sets .text-button")
    expect(sets).to_have_text(["Back to “Iris 2”", "Back to “Iris”"])
    choose(page, "Remove “Iris”", "Restore it", "Data", "Remove “Iris 2”")
    page.reload()
    expect(sets).to_have_text(["Back to “Iris”"])


def test_a_stroke_replaces_a_drawing_but_not_a_table_that_is_named_like_one(visit):
    def add_points():
        choose(page, "Draw points")
        page.get_by_test_id("easel").click()
        choose(page, "Done")

    page = visit("epoch=0&stop=1")
    table = "a,b,kind\n" + "".join(f"{n % 9},{n * n % 7},{'pq'[n % 2]}\n" for n in range(30))
    choose(page, "Upload a table…")
    page.set_input_files(
        "#table-file", {"name": "drawn.csv", "mimeType": "text/csv", "buffer": table.encode()}
    )
    choose(page, "Use this data")
    expect_notice(page, "drawn.csv")
    add_points()
    page.reload()
    add_points()
    assert len(own_data(page)["labels"]) == 36
    choose(page, "Data")
    page.locator("#own-sets .text-button").click()  # it fails unless there is exactly one
    assert len(own_data(page)["labels"]) == 30

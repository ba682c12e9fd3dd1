import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    button,
    choose,
    drag,
    expect_epoch,
    expect_frame,
    expect_notice,
    from_file_menu,
    number,
    open_file,
    saved,
)
from tests.core.tables import SAMPLES
from tests.helpers import page_run

TABLE = "Harvest\n\nsort;<i>mass</i>;width;age\n" + "".join(
    f"{'<b>pear</b>' if i % 2 else 'Apple '};{100 + i + 40 * (i % 2)},5;{i % 7},25;{i % 5}\n"
    for i in range(40)
)


def own_data(page):
    return saved(page)["runs"][0]["settings"]["own"]


def test_drawing_from_nothing_with_erase_and_undo(visit):
    page = visit("stop=150&speed=2000", epoch=150, reduced_motion="no-preference")
    choose(page, "Draw points")
    button(page, "Clear").click()
    drag(page, (80, 280), (350, 280))
    expect(page.locator("#draw-status")).to_contain_text("drawn two classes")
    button(page, "class 1").click()
    drag(page, (80, 460), (350, 460))
    expect(page).to_have_url(re.compile("dataset=own"))
    expect(button(page, "Play")).to_be_visible()
    own = own_data(page)
    expect_frame(page, page_run(150, dataset="own", own=own))
    assert number(page, "test-accuracy") == 100
    assert own["labels"].count(0) == own["labels"].count(1) > 40

    button(page, "Erase").click()
    drag(page, (80, 460), (200, 460))
    expect(button(page, "Play")).to_be_visible()
    assert own_data(page)["labels"].count(1) < 0.75 * own["labels"].count(1)
    button(page, "Undo stroke").click()
    expect(button(page, "Play")).to_be_visible()
    assert own_data(page) == own


def test_a_tap_adds_points_to_a_generated_set(visit):
    page = visit("epoch=0", has_touch=True)
    button(page, "Data").tap()
    button(page, "Draw points").tap()
    button(page, "Add a class").tap()
    page.touchscreen.tap(200, 300)
    expect(page.locator("#class-legend .key")).to_have_count(3)
    assert [own_data(page)["labels"].count(label) for label in range(3)] == [450, 450, 3]


def test_an_upload_is_previewed_trained_kept_and_compared(visit, tmp_path, monkeypatch):
    page = visit("stop=30&epoch=0", charts=False)
    choose(page, "Upload a table…")
    page.set_input_files(
        "#table-file", {"name": "fruit.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    )
    expect(page.locator("#table-preview th").nth(1)).to_have_text("<i>mass</i>")
    page.get_by_label("Label column").select_option("sort")
    expect(page.locator("#table-report")).to_contain_text(
        "40 rows; the classes are <b>pear</b>, Apple"
    )
    button(page, "Use this data").click()
    expect(page.locator("#class-legend")).to_contain_text("<b>pear</b>")
    own = own_data(page)
    assert [axis["name"] for axis in own["axes"]] == ["<i>mass</i>", "width"]

    expect(page).to_have_url(re.compile("dataset=own"))
    page.reload()
    choose(page, "Compare")
    expect_frame(page, page_run(30, dataset="own", own=own, l2=0.05), "-b")
    choose(page, "Sweep")
    expect(page.locator("#sweep-strip .done")).to_have_count(9)
    page.keyboard.press("Escape")
    button(page, "Share").click()
    expect_notice(page, "Send it as a file")

    (tmp_path / "vfnn-data.json").write_bytes(from_file_menu(page, "Copy as Python").read_bytes())
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(page.get_by_label("Script").input_value(), names)
    expected = page_run(31, dataset="own", own=own, l2=0.05)["train_loss"]
    assert expected < names["model"].loss_curve_[-1] < 1.1 * expected
    page.keyboard.press("Escape")

    stranger = visit(url=page.url, epoch=None, pictures=False)
    expect_notice(stranger, "only in the tab where it was made")
    open_file(stranger, saved(page))
    expect(stranger.locator("#class-legend")).to_contain_text("Apple")
    expect_epoch(stranger, 30)
    assert own_data(stranger) == own


@pytest.mark.needs_server
def test_every_guess_can_be_overruled_in_the_dialog(visit):
    page = visit("epoch=0", pictures=False)
    report, menu = page.locator("#table-report"), partial(page.get_by_role, "combobox", exact=True)
    choose(page, "Upload a table…")
    page.set_input_files("#table-file", SAMPLES / "description-first.xlsx")
    expect(menu(name="Sheet")).to_have_value("Data")
    menu(name="Sheet").select_option("About")
    expect(report).to_contain_text('in the sheet "About"')
    menu(name="Sheet").select_option("Data")
    expect(report).to_contain_text("24 rows")

    page.set_input_files("#table-file", SAMPLES / "label-in-the-middle.csv")
    expect(report).to_contain_text('also be: "Ripe"')
    expect(menu(name="Sheet")).to_be_hidden()
    menu(name="Label column").select_option("Ripe")
    expect(report).to_contain_text("the classes are 0, 1")
    menu(name="Horizontal axis").select_option("Width")
    expect(menu(name="Vertical axis")).to_have_value("Stalk")
    menu(name="Plot").select_option("components")
    expect(page.get_by_role("checkbox", name="Fill missing values")).to_be_checked()
    page.get_by_role("checkbox", name="Encode text columns").uncheck()
    expect(report).to_contain_text("select Encode text columns")
    page.get_by_role("checkbox", name="Width").press("Space")
    expect(report).to_contain_text("there is only one")
    page.keyboard.press("Space")  # the box has kept the focus
    box = partial(page.get_by_role, "checkbox")
    expect(button(page, "Use this data")).to_be_enabled()
    box(name="Stalk").uncheck()
    expect(report).to_contain_text("there is only one")
    box(name="Orchard").check()
    expect(report).to_contain_text("encoded 1 text column")
    expect(box(name="Encode text columns")).to_be_checked()
    for plot in ("columns", "components"):
        menu(name="Plot").select_option(plot)
        expect(button(page, "Use this data")).to_be_enabled()
    box(name="Fill missing values").uncheck()
    expect(button(page, "Use this data")).to_be_enabled()
    expect(page.locator("th:has(:checked)")).to_have_text(["Width", "Orchard"])
    button(page, "Use this data").click()
    expect_notice(page, "trains on 20 rows")


def test_a_numeric_target_is_fitted_as_a_curve_with_rows_kept_for_the_final_test(visit):
    page = visit("stop=30&epoch=0", charts=False)
    choose(page, "Upload a table…")
    rows = "".join(f"{i * 7 % 11}.5,{i},{i // 10}\n" for i in range(100))
    file = {
        "name": "marks.csv",
        "mimeType": "text/csv",
        "buffer": f"age,hours,mark\n{rows}".encode(),
    }
    page.set_input_files("#table-file", file)
    expect(page.locator("#table-task")).to_have_value("classify")
    page.locator("#table-task").select_option("regress")
    expect(page.locator("#table-report")).to_contain_text("100 rows; the target is mark")
    page.locator("#table-y").select_option("")
    page.locator("#table-x").select_option("hours")
    button(page, "Use this data").click()
    expect_notice(page, "with 10 held out. Another 10 are kept for the final test")
    own = own_data(page)
    assert ([axis["name"] for axis in own["axes"]], own["target"]["name"]) == (["hours"], "mark")

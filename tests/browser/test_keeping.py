import csv
import struct

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    button,
    expect_epoch,
    expect_frame,
    expect_notice,
    from_file_menu,
    number,
    open_file,
    picture,
    saved,
    shared_link,
    slide,
)
from tests.helpers import page_run

BUSY = "dataset=sin&l2=0.01&before=20:0:1&b.steps=1&b.before=9:0.1:2&epoch=50&overlay=curl"


def test_a_shared_link_shows_the_same_pictures(visit):
    page = visit(BUSY, epoch=50)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    slide(page, "Flow time", "Home")
    page.get_by_test_id("input-space").press("+")
    link = shared_link(page)
    assert page.evaluate("navigator.clipboard.readText()") == link
    button(page, "Dismiss").click()
    again = visit(url=link, epoch=50)
    for panel in ("vector-field", "transformed-space-b"):
        assert picture(again, panel) == picture(page, panel)


def test_an_embed_link_hides_the_header_and_the_chosen_controls(visit):
    page = visit("epoch=5", epoch=5, pictures=False)
    button(page, "File").click()
    button(page, "Embed…").click()
    page.get_by_role("checkbox", name="Gaussians").uncheck()
    embedded = visit(url=page.get_by_label("Embed link").input_value(), epoch=5, pictures=False)
    expect(embedded.locator("header")).to_be_hidden()
    expect(embedded.get_by_role("slider", name="Gaussians")).to_be_hidden()
    expect(embedded.get_by_role("slider", name="Penalty")).to_be_visible()


def test_a_saved_run_opens_whole_and_trains_on_the_same(visit):
    page, other = visit(BUSY, epoch=50, pictures=False), visit("epoch=0", pictures=False)
    file = saved(page)
    open_file(other, file)
    expect_epoch(other, 50)
    assert saved(other) == file
    for each in (page, other):
        button(each, "Step").click()
        expect_epoch(each, 51)
    assert number(other, "train-loss-b") == number(page, "train-loss-b")


def test_a_bad_file_leaves_the_run_as_it_is(visit, tmp_path):
    page = visit("epoch=7", epoch=7, failing_requests=True, pictures=False)
    for content, cause in [
        (b"{", "incomplete"),
        (saved(page) | {"format_version": 99}, "newer version"),
    ]:
        open_file(page, content, "<b>.json")
        expect_notice(page, cause)
    expect_notice(page, "“<b>.json” was not opened")
    (large := tmp_path / "large.json").write_bytes(b" " * 10_000_001)
    page.set_input_files("#open-file", large)
    expect_notice(page, "10 MB")
    expect_frame(page, page_run(7))


@pytest.mark.needs_server
def test_exports(visit):
    page = visit("epoch=20&stop=40", epoch=20)
    rows = list(csv.DictReader(from_file_menu(page, "Metrics as CSV").read_text().splitlines()))
    assert [int(row["epoch"]) for row in rows] == list(range(21))
    assert float(rows[-1]["test_loss"]) == page_run(20)["test_loss"]

    for label, least in (("Vector field", 1800), ("All panels", 5400)):
        image = from_file_menu(page, label).read_bytes()
        assert image[1:4] == b"PNG"
        assert struct.unpack(">I", image[16:20])[0] >= least
        assert len(image) > 100_000

    video = from_file_menu(page, "Record the flow").read_bytes()
    assert video[4:8] == b"ftyp"  # MP4
    assert len(video) > 30_000

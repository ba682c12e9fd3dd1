"""An exported site, under a path of Python's plainest server."""

import re
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from components.cli import main
from components.commands import export
from components.export import recordings
from components.lessons.loading import read_folder
from scripts.harness import plain_host, wait_for_epoch
from tests.browser.actions import (
    button,
    expect_frame,
    expect_notice,
    from_file_menu,
    lacking,
    open_file,
)
from tests.browser.test_firefox import Tab, start_firefox
from tests.core.tables import SAMPLES
from tests.core.workbooks import saved, workbook
from tests.helpers import page_run

PATH = "a%20course/vfnn"
LESSON = """title = "Mine"
summary = "A teacher's own."
steps = [{title = "One", text = "1"}, {title = "Two", text = "2", link = "dataset=xor&epoch=30"}]
"""
FIGURES = """() => ["epoch", "train-loss", "test-loss"].map(
    (name) => Number(document.querySelector(`[data-testid=${name}]`).textContent))"""
LINES = """(element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getClientRects().length;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With one lesson and short recordings, to be quick."""
    shutil.which("npm") or lacking("Install Node.js.")
    top = tmp_path_factory.mktemp("host")
    (top / "mine.toml").write_text(LESSON)
    folder = top / PATH.replace("%20", " ")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "load_lessons", lambda: read_folder(top))
        patch.setattr(recordings, "SECONDS", 1)
        main(["export", str(folder)])
    with plain_host(top) as host:
        yield SimpleNamespace(url=f"{host.url}/{PATH}", folder=folder)


def test_it_is_the_same_app(visit, site, tmp_path):
    assert sum(file.stat().st_size for file in site.folder.glob("engine/*/*")) < 13e6
    assert all(list(site.folder.glob(f"licences/{name}*/LICENSE*")) for name in ("numpy", "vfnn"))

    # The default run, the presets and the lessons move without the engine.
    page, asked = visit(url="about:blank", epoch=None, failing_requests=True), []
    page.on("request", lambda request: asked.append(request.url))
    page.context.route("**/library.bin", lambda route: route.fulfill(status=404))
    page.goto(f"{site.url}/lessons/mine/2")
    expect_frame(page, page_run(30, dataset="xor"))
    page.get_by_role("link", name="Lab").click()
    expect(page.locator("main")).to_contain_text("make run")
    page.get_by_role("link", name="Back to the playground").click()
    # It slows to a halt at the end of what it has, which only a very long frame reaches.
    expect(page.get_by_test_id("epoch")).to_have_text(re.compile("^(56|60)$"))
    epoch, *losses = page.evaluate(FIGURES)
    frame = page_run(int(epoch))
    assert losses == pytest.approx([frame["train_loss"], frame["test_loss"]], rel=6e-4)
    expect_notice(page, "could not be loaded: library.bin gave error 404")
    page.context.route("**/library.bin", lambda route: route.abort())
    button(page, "Try again").click()
    expect_notice(page, "check your connection")
    page.context.unroute_all()
    page.set_viewport_size({"width": 390, "height": 844})
    button(page, "Try again").click()
    assert page.get_by_text("Loading the trainer…").evaluate(LINES) == 1
    page.set_viewport_size({"width": 1280, "height": 720})
    wait_for_epoch(page, 70)

    # Files go both ways between it and a server.
    served = visit("dataset=sin&samples=40&b.l1=0.01&epoch=12&stop=14", epoch=12)
    open_file(page, from_file_menu(served, "Save run").read_bytes())
    expect_frame(page, page_run(12, dataset="sin", samples=40))
    button(page, "Play").click()
    last = page_run(14, dataset="sin", samples=40, l1=0.01)
    expect_frame(page, last, "-b")
    open_file(served, from_file_menu(page, "Save run").read_bytes())
    expect_frame(served, last, "-b")
    open_file(page, b"{")
    expect_notice(page, "was not opened")

    button(page, "Compare").click()
    page.locator("header [data-action=sweep]").click()
    page.wait_for_selector("#sweep-strip .done:nth-child(9)")
    page.wait_for_selector("#sweep-chart .point")
    page.keyboard.press("Escape")
    loss = page.get_by_test_id("train-loss").inner_text()
    for key in ("Enter", "Enter", *["ArrowUp"] * 5):
        page.get_by_test_id("vector-field").press(key)
    expect(page.get_by_test_id("train-loss")).not_to_have_text(loss)

    assert not [url for url in asked if "/tables/" in url]
    page.context.route("**/tables/*.bin", lambda route: route.abort(), times=1)
    for name in ("Your own data", "Upload a table…", "Iris"):
        button(page, name).click()
    expect(page.locator("#table-report")).to_contain_text("could not be downloaded")
    button(page, "Breast cancer").click()
    expect(page.locator("#table-report")).to_contain_text("569 rows")
    button(page, "Iris").click()
    expect(page.locator("#table-report")).to_contain_text("150 rows")
    rows = [["a", "b", "kind"], *([n, n * n % 7, "xy"[n % 2]] for n in range(3, 63, 3))]
    page.set_input_files("#table-file", SAMPLES / "weka.arff")
    expect(page.locator("#table-report")).to_contain_text("24 rows")
    page.set_input_files("#table-file", SAMPLES / "windows-1252.csv")
    expect(page.locator("#table-report")).to_contain_text("30 rows")
    page.select_option("#table-plot", "components")
    page.set_input_files("#table-file", SAMPLES / "all-text.csv")
    expect(page.locator("#table-report")).to_contain_text("24 rows")
    (tmp_path / "table.xlsx").write_bytes(saved(workbook(rows)))
    page.set_input_files("#table-file", tmp_path / "table.xlsx")
    expect(page.locator("#table-report")).to_contain_text("20 rows")
    page.locator("[data-action=use-table]").click()
    expect(page.locator(".datasets .value")).to_contain_text("table.xlsx")
    wait_for_epoch(page, 5)
    assert [url for url in asked if not url.startswith((site.url, "blob:"))] == []

    with start_firefox(tmp_path) as driver:
        tab = Tab(driver, site.url, tmp_path)
        tab.open("?dataset=circles&seed=3&epoch=9")
        tab.expect_frame(page_run(9, dataset="circles", seed=3))

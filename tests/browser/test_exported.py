"""An exported site, under a path of hosts that are plain or faulty."""

import json
import re
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode

import pytest
from playwright.sync_api import Route, expect

from components.api.links import read_link
from components.api.settings import Settings
from components.cli import main
from components.commands import export
from components.export import recordings
from components.lessons.loading import read_folder
from components.page.presets import PRESETS
from scripts.harness import plain_host, wait_for_epoch
from tests.browser.actions import (
    button,
    choose,
    expect_epoch,
    expect_frame,
    expect_notice,
    from_file_menu,
    lacking,
    open_file,
    saved,
    shared_link,
)
from tests.browser.test_firefox import Tab, start_firefox
from tests.core import workbooks
from tests.core.tables import SAMPLES
from tests.helpers import page_run

PATH = "a%20course/vfnn"
LESSON = """title = "Mine"
summary = "A teacher's own."
steps = [{title = "One", text = "1"}, {title = "Two", text = "2", link = "dataset=xor&epoch=30"}]
"""
FIGURES = """() => ["epoch", "train-loss", "test-loss"].map(
    (name) => Number(document.querySelector(`[data-testid=${name}]`).textContent))"""
READ = """async ([module, queries]) => {
    const { ask } = await import(module);
    // A request that reaches the engine is cancelled.
    const read = (query) => ask(`link?${query}`, undefined, AbortSignal.abort()).catch(() => null);
    return Promise.all(queries.map(read));
}"""
COVERED = """(notice) => {
    const box = notice.getBoundingClientRect();
    const all = [...document.querySelectorAll("a, button, input, select, canvas")];
    const under = all.filter((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        const meets = left < box.right && right > box.left && top < box.bottom && bottom > box.top;
        return meets && each.checkVisibility() && !notice.contains(each) && !each.closest(":modal");
    });
    return under.map((each) => each.outerHTML);
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """To be quick: one lesson, a second of the runs that are opened here, and less of the rest."""

    def shortened(config):
        for run in recordings.openings(config):
            opened = run.changes in [{}, {"dataset": "xor"}] or run.settings in in_presets
            yield run if opened else run._replace(stages=((2, 1),))

    presets = [PRESETS[name] for name in ("cure-l2", "overfitting")]
    in_presets = [run.settings for run in recordings.openings(presets)]
    shutil.which("npm") or lacking("Install Node.js.")
    top = tmp_path_factory.mktemp("host")
    (top / "mine.toml").write_text(LESSON)
    folder = top / PATH.replace("%20", " ")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "load_lessons", lambda: read_folder(top))
        patch.setattr(recordings, "SECONDS", 1)
        patch.setattr("components.export.site.openings", shortened)
        main(["export", str(folder)])
    with plain_host(top) as host:
        yield SimpleNamespace(url=f"{host.url}/{PATH}", folder=folder, top=top)


@pytest.fixture
def page(visit):
    """A tab whose requests for the engine are left in ``held``, until it is unrouted."""
    page = visit(url="about:blank", epoch=None, failing_requests=True, reduced_motion="reduce")
    page.held = []
    page.context.route("**/engine/*/*.bin", lambda route: page.held.append(route))
    return page


class Host(SimpleHTTPRequestHandler):
    """It answers for a folder without a redirect, or else not at all, as its server says."""

    def send_head(self):
        path = Path(self.translate_path(self.path))
        if path.is_dir() and self.server.indexes:
            self.path = self.path.partition("?")[0] + "/index.html"
        elif not path.is_file():
            self.error_message_format = self.server.missing.replace("%", "%%")
            return self.send_error(404)
        return super().send_head()

    def guess_type(self, path):
        return self.server.scripts if path.endswith(".js") else super().guess_type(path)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(site, *, indexes=True, scripts="text/javascript"):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=site.top)) as host:
        host.indexes, host.scripts = indexes, scripts
        host.missing = (site.folder / "404.html").read_text("utf-8")
        host.url = f"http://127.0.0.1:{host.server_port}/{PATH}"
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def preset_address(site, name, **changes):
    """Paused at the end of its stored second, and that epoch."""
    epoch = PRESETS[name]["opened"]["runs"][0]["settings"]["speed"]
    query = dict(parse_qsl(PRESETS[name]["link"])) | changes | {"epoch": epoch}
    return f"{site.url}/?{urlencode(query)}", epoch


def test_one_link_gives_one_run_whether_it_is_stored_or_trained(page, site):
    def states():
        wait_for_epoch(page, epoch)
        return [run["frames"][-1]["state"] for run in saved(page)["runs"]]

    address, epoch = preset_address(site, "cure-l2", speed=120)
    page.goto(address)
    stored, link = states(), shared_link(page)
    page.context.unroute_all()
    page.context.route("**/runs/*", lambda route: route.abort())
    page.goto(link)
    assert states() == stored


def test_a_stored_run_needs_no_trainer_whatever_else_its_link_says(page, site):
    page.goto(f"{site.url}/?epoch=37&embed=1&course=ml")
    expect_frame(page, page_run(37))
    expect(page.locator("header")).to_be_hidden()
    expect(page.locator("#notices")).to_have_text(re.compile("^[^…]*course[^…]*$"))

    others = ["", "epoch=0", "epoch=20000&EMBED=yes", "utm_source=x&b.seed=1&" + "λ" * 50 + "=1"]
    others += ["overlay=curl&flow=0.5&view=2,0,-1e-7,1,0,0&hide=lr,more&panels=input-space&turn="]
    links = ["", "compare=1&speed=120", *(preset["link"] for preset in PRESETS.values())]
    stored = [f"{link}&{other}" for link in links for other in others]
    left = ["seed=41", "epoch=-1", "epoch=1.5", "speed=0", "flow=2", "view=1,2", "hide=all"]
    left += ["embed=maybe", "dataset=own", "before=5:0:1", "epoch=1&epoch=2", "l2="]
    (module,) = site.folder.glob("assets/*/run/api.js")
    read = page.evaluate(READ, [f"./{module.relative_to(site.folder).as_posix()}", stored + left])
    expected = [read_link(dict(parse_qsl(query, keep_blank_values=True))) for query in stored]
    assert read == json.loads(json.dumps(expected)) + [None] * len(left)


@pytest.mark.parametrize("indexes", [False, True], ids=["no index", "no redirect"])
def test_every_page_is_reached_on_a_host_that_does_little(page, site, indexes):
    with hosted(site, indexes=indexes) as host:
        page.goto(f"{host.url}?epoch=5")
        expect_epoch(page, 5)
        # No link relies on the page for a missing file, which a host need not show.
        missing, host.missing = host.missing, "Not found"
        page.get_by_role("link", name="Lessons", exact=True).click()
        page.get_by_role("link", name="Mine").click()
        button(page, "Next").click()
        expect_epoch(page, 30)
        page.reload()
        expect_epoch(page, 30)
        page.locator("#to-playground").click()
        page.wait_for_selector("#playground")
        expect_frame(page, page_run(30, dataset="xor"))

        host.missing = missing
        page.goto(f"{host.url}/lessons/mine/3")
        expect(page.get_by_role("heading")).to_have_text("There is no such page")
        page.get_by_role("link", name="Open the playground").click()
        wait_for_epoch(page, 0)


def test_a_page_that_does_not_load_says_why_and_can_be_tried_again(browser, site):
    def try_again(words):
        expect(page.get_by_role("alert")).to_contain_text(words)
        faults.clear()
        host.scripts = "text/javascript"
        button(page, "Try again").click()
        expect(page.locator("html.ready #lessons")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)

    def reload_with(file, fault):
        faults[file] = fault
        page.route(f"**/{file}", lambda route: faults.get(file, Route.continue_)(route))
        with page.expect_request(f"**/{file}"):
            page.reload(wait_until="commit")

    faults = {}
    with hosted(site, scripts="text/plain") as host, browser.new_page() as page:
        page.goto(f"{host.url}/lessons/")
        try_again("text/javascript")
        for file in ("base.css", "react-dom*", "store.js", "pages/*.json", "pages/lessons.js"):
            reload_with(file, Route.abort)
            try_again("could not be loaded")
        page.clock.install()
        reload_with("pages/*.json", lambda _: None)
        page.wait_for_selector("#content", state="attached")
        page.clock.fast_forward(10_000)
        try_again("stopped arriving")


def test_a_stalled_run_and_a_stalled_trainer_are_given_up(page, site):
    page.clock.install()
    page.route("**/runs/*", lambda _: None)
    with page.expect_request("**/runs/*"):
        page.goto(f"{site.url}/lessons/mine/2/")
    page.clock.fast_forward(15_000)
    expect_notice(page, "Loading the trainer…")
    page.clock.fast_forward(30_000)
    expect_notice(page, "the download has stopped")
    button(page, "Try again").click()
    expect_notice(page, "Loading the trainer…")


def test_what_needs_the_trainer_says_that_it_waits_and_covers_nothing(page, site):
    address, epoch = preset_address(site, "overfitting")
    page.goto(address)
    expect_epoch(page, epoch)
    expect(page.locator("#notices progress")).to_have_count(0)
    open_file(page, from_file_menu(page, "Save run").read_bytes(), "mine.json")
    expect_notice(page, "Your file will open when the trainer has loaded")
    button(page, "Final test").click()
    expect_notice(page, "The final test will run when")
    expect(page.locator("#final-score")).to_have_text("Running the final test…")
    for name in ("File", "Copy as Python"):
        button(page, name).click()
    expect_notice(page, "The Python script will appear when")
    for width, height in [(360, 600), (700, 450), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".notice:has(progress)").evaluate(COVERED) == []

    # A file or a script is refused when the trainer fails. The others wait for the next try.
    while not page.held:
        page.wait_for_timeout(50)
    page.held[0].abort()
    expect_notice(page, "“mine.json” was not opened")
    expect(page.locator("#python-note")).to_contain_text("could not be made")
    page.keyboard.press("Escape")
    page.context.unroute_all()
    button(page, "Try again").click()
    expect(page.locator("#final-score")).to_contain_text("% correct", timeout=60_000)
    choose(page, "File", "Copy as Python")
    expect(page.locator("#script")).to_have_value(re.compile("VFNNClassifier"))
    expect(page.locator("#notices progress")).to_have_count(0)


def test_only_the_chosen_language_is_fetched_and_the_trainer_speaks_it(visit, site):
    options = {"locale": "zh-CN", "pictures": False, "failing_requests": True}
    page, asked = visit(url="about:blank", epoch=None, **options), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/?epoch=5&lang=es")
    expect(page.locator("#class-legend")).to_contain_text("clase 0")
    open_file(page, b"{")
    expect(page.locator("#notices")).to_contain_text("no es JSON", timeout=60_000)
    page.dispatch_event("[data-action=upload]", "click")
    page.set_input_files("#table-file", SAMPLES / "totals.csv")
    expect(page.locator("#table-report")).to_contain_text("omitió 3 filas de totales")
    assert [url[-8:] for url in asked if re.search(r"/pages/.*json", url)] == [".es.json"]
    page.goto(f"{site.url}/404.html")
    expect(page.get_by_role("heading")).to_have_text("没有这个页面")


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
    button(page, "Try again").click()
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

    choose(page, "Compare")
    choose(page, "Sweep")
    page.wait_for_selector("#sweep-strip .done:nth-child(9)")
    page.wait_for_selector("#sweep-chart .point")
    page.keyboard.press("Escape")
    loss = page.get_by_test_id("train-loss").inner_text()
    for key in ("Enter", "Enter", *["ArrowUp"] * 5):
        page.get_by_test_id("vector-field").press(key)
    expect(page.get_by_test_id("train-loss")).not_to_have_text(loss)

    assert not [url for url in asked if "/tables/" in url]
    page.context.route("**/tables/*.bin", lambda route: route.abort(), times=1)
    choose(page, "Upload a table…", "Iris")
    expect(page.locator("#table-report")).to_contain_text("check your connection. Choose it again")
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
    (tmp_path / "table.xlsx").write_bytes(workbooks.saved(workbooks.workbook(rows)))
    page.set_input_files("#table-file", tmp_path / "table.xlsx")
    expect(page.locator("#table-report")).to_contain_text("20 rows")
    page.locator("[data-action=use-table]").click()
    expect(page.locator(".datasets .value")).to_contain_text("table.xlsx")
    wait_for_epoch(page, 5)

    # Regression: the field, the exact solution and its paths.
    page.get_by_role("combobox", name="Task").select_option("regress")
    wait_for_epoch(page, 5)
    page.get_by_role("combobox", name="Model").select_option("exact")
    error = page_run(0, **Settings.usual("regress", model="exact").model_dump())["test_error"]
    expect(page.get_by_test_id("test-error")).to_have_text(f"{error:#.3g}")
    choose(page, "Coefficient paths")
    page.wait_for_selector("#paths-l1 .trace", state="attached")
    assert [url for url in asked if not url.startswith((site.url, "blob:"))] == []

    with start_firefox(tmp_path) as driver:
        tab = Tab(driver, site.url, tmp_path)
        tab.open("?dataset=circles&seed=3&epoch=9")
        tab.expect_frame(page_run(9, dataset="circles", seed=3))

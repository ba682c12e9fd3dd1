"""axe-core's verdict on every page, and what the canvases say to a screen reader."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.harness import ROOT, wait_for_epoch
from tests.browser.actions import (
    button,
    choose,
    expect_epoch,
    lacking,
    picture,
    show_solution,
    slide,
)
from tests.helpers import page_run

AUDIT = """async (options) => {
    const {violations} = await axe.run({...options, resultTypes: ["violations"]});
    return violations
        .filter(({impact}) => impact === "serious" || impact === "critical")
        .flatMap(({id, nodes}) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""
ABOUT_COLOUR = ["color-contrast", "link-in-text-block"]
UNDESCRIBED = """() => [...document.querySelectorAll("canvas")]
    .filter((canvas) => canvas.checkVisibility() && !canvas.closest("[aria-hidden=true]"))
    .filter((canvas) => canvas.role !== "img" || !canvas.ariaLabel)
    .map((canvas) => canvas.outerHTML)"""


@pytest.fixture(scope="module")
def audit():
    """Checks what is on screen, in both themes. They differ in nothing but colour."""
    path = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not path.exists():
        lacking("axe-core is not installed. Install Node.js, and run `npm ci`.")
    source = path.read_text("utf-8")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        assert page.evaluate(AUDIT, {}) == []
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(AUDIT, {"runOnly": ABOUT_COLOUR}) == []
        page.emulate_media(color_scheme="light")
        assert page.evaluate(UNDESCRIBED) == []

    return check


def test_the_playground_with_each_menu_and_dialog(visit, audit):
    page = visit("samples=40&stop=5&epoch=5&noise=loud", epoch=5, pictures=False)
    button(page, "Share").click()
    page.wait_for_selector("#chart .trace", state="attached")
    for menu in ("Experiments", "File", "Settings", "Data"):
        button(page, menu).click()
        audit(page)
        page.keyboard.press("Escape")

    for clicks, last in [
        (["Gallery"], "#gallery canvas"),
        (["Bias and variance"], "#variance :text('Save as CSV')"),
        (["Sweep"], "#sweep-strip .done:nth-child(9)"),
        (["Replay with finer steps"], "#replay .done:last-child"),
        (["File", "Embed…"], "#embed-link"),
        (["File", "Copy as Python"], "#python-note:not(:empty)"),
        (["Upload a table…", "Iris"], "#table-preview td"),
    ]:
        choose(page, *clicks)
        page.wait_for_selector(last)
        audit(page)
        page.keyboard.press("Escape")

    choose(page, "Compare", "Present", "Draw points")
    expect(page.get_by_test_id("train-loss-b")).not_to_be_empty()
    audit(page)


def test_a_plain_visit_and_the_explanation(visit, audit):
    page = visit("", reduced_motion="reduce", pictures=False)
    page.locator(".key-vector").click()
    page.locator("#welcome").evaluate(
        "strip => strip.querySelector('nav').style.visibility = 'visible'"
    )
    audit(page)
    for section in page.locator("#how-it-works section").all():
        section.scroll_into_view_if_needed()
        expect(section.locator("figure")).to_have_attribute("aria-busy", "false")
    audit(page)


def test_the_lab_with_results(visit, server, audit):
    page = visit(url=f"{server.url}/lab?experiment=grid", epoch=None)
    button(page, "Run").click()
    expect(button(page, "Download CSV")).to_be_enabled()
    button(page, "Cancel").click()
    page.wait_for_selector("#lab-chart .heatmaplayer image")
    audit(page)


def test_the_lessons_and_the_missing_page(visit, server, audit):
    page = visit(
        url=f"{server.url}/lessons",
        epoch=None,
        reduced_motion="reduce",
        failing_requests=True,
        pictures=False,
    )
    page.wait_for_selector(".ready")
    audit(page)

    page.goto(f"{server.url}/lessons/build-a-field")
    page.locator(".exercise button").first.click()  # a prediction
    audit(page)
    page.get_by_role("button", name="Page 3").click()
    show_solution(page)
    expect(page.locator("#challenge-status")).to_have_text("Solved with the solution")
    audit(page)
    button(page, "Hand in").click()
    audit(page)

    page.goto(f"{server.url}/lessons/backpropagation/4")
    expect(page.locator("#graph")).to_be_visible()
    audit(page)
    page.get_by_role("button", name="Page 6").click()  # a layered network
    page.set_viewport_size({"width": 390, "height": 844})
    wait_for_epoch(page, 0)
    audit(page)

    page.goto(f"{server.url}/nowhere")
    page.wait_for_selector(".ready")
    audit(page)


def test_each_canvas_is_described_as_the_run_goes(visit):
    page = visit("dataset=sin&steps=1&b.model=mlp&epoch=100", epoch=100, pictures=False)

    def expect_picture(*parts):
        name = re.compile(".*".join(map(re.escape, parts)))
        expect(page.get_by_role("img", name=name)).to_have_count(1)

    def readout(name):
        return page.get_by_test_id(name).inner_text()

    for epoch in (100, 0):
        expect_epoch(page, epoch)
        for run, suffix in (("A", ""), ("B", "-b")):
            when = f"run {run}, at epoch {epoch}."
            expect_picture(
                "Input space", when, f"classifies {readout('test-accuracy' + suffix)} of"
            )
            expect_picture(when, f" {readout('train-accuracy' + suffix)} of the training points")
            expect_picture(
                f"loss, run {run}:", f"{readout('train-loss' + suffix)} at epoch {epoch}."
            )
        length = (page_run(epoch, dataset="sin", steps=1)["field_size"] / 16) ** 0.5
        folds = f"{readout('folded')} of the plane is folded" if epoch else "No folds"
        expect_picture(f"at epoch {epoch}. 16 gaussians", f"has length {length:.2f}")
        expect_picture(f"at epoch {epoch}. The points after 1 step ", folds)
        expect_picture(f"at epoch {epoch}. Layers of 2, ")
        slide(page, "Rewind", "Home")

    button(page, "Play").click()
    expect(page.get_by_test_id("input-space")).not_to_have_accessible_name(re.compile("epoch 0"))
    expect(button(page, "Pause")).to_be_visible()


def test_with_forced_colours_the_pictures_icons_and_tracks_are_seen(visit):
    plain = picture(visit("epoch=30", 30), "input-space")
    page = visit("epoch=30", 30, forced_colors="active")
    assert picture(page, "input-space") == plain
    for part, least in [
        ("#input-space .views", 200),
        ("[data-action=play] .icon", 2),
        ("#lr-input", 3),
    ]:
        shot = Image.open(io.BytesIO(page.locator(part).screenshot())).convert("RGB")
        assert len(shot.getcolors(10**6)) >= least, part
    track = shot.crop((0, 0, 10, shot.height))  # far from the thumb
    assert len(track.getcolors()) >= 2

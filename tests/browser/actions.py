"""What a visitor does and sees."""

import json
import os
import re
from contextlib import contextmanager

import numpy as np
import pytest
from playwright.sync_api import expect

from vfnn_core.data.datasets import DATASETS

# A still picture is refined after 0.2 s of the page's own clock, so this counts frames as it does.
SETTLED = """async (canvas) => {
    if (window.unpainted) throw new Error("This page was opened with pictures=False.");
    const frame = () => new Promise(requestAnimationFrame);
    for (let before = canvas.toDataURL(); ; ) {
        for (let waited = 0, last = await frame(); waited < 250; ) {
            const now = await frame();
            [waited, last] = [waited + Math.min(100, now - last), now];
        }
        const now = canvas.toDataURL();
        if (now === before) return now;
        before = now;
    }
}"""

_DRAWN = """async (svg) => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    const all = (selector, read) => [...svg.querySelectorAll(selector)].map(read);
    return {
        x: all(".xtick", (tick) => [tick.getAttribute("x"), tick.textContent]),
        y: all(".ytick", (tick) => [tick.getAttribute("y"), tick.textContent]),
        curves: all(".trace", (path) => [path.dataset.name, path.getAttribute("d")]),
        marks: all(".mark", (mark) => [mark.firstChild.getAttribute("x1"), mark.textContent]),
    };
}"""


def lacking(hint):
    """A tool is not installed. That skips a test, except in CI."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(hint)


def button(page, name):
    if name == "Data":  # its name goes on to say which
        return page.locator("#data-menu")
    return page.get_by_role("button", name=name, exact=True)


def number(page, name):
    return float(page.get_by_test_id(name).inner_text().rstrip("%"))


def expect_epoch(page, epoch):
    expect(page.get_by_test_id("epoch")).to_have_text(str(epoch))


def expect_frame(page, frame, suffix=""):
    """The page shows this keyframe's figures, to the four digits that it prints."""
    expect_epoch(page, frame["epoch"])
    for name in ("train-loss", "test-loss"):
        assert number(page, name + suffix) == pytest.approx(frame[name.replace("-", "_")], rel=6e-4)


def expect_notice(page, text):
    expect(page.locator("#notices")).to_contain_text(text)


def type_into(page, label, value):
    with further_settings(page) as settings:
        box = settings.get_by_role("spinbutton", name=label)
        box.fill(str(value))
        box.press("Enter")


_MENUS = dict.fromkeys([*DATASETS, "Draw points", "Upload a table…"], "Data")
_MENUS["Theme"] = "Language and theme"
_MENUS |= dict.fromkeys(
    [
        "Compare",
        "Sweep",
        "Learning curve",
        "Bias and variance",
        "Replay with finer steps",
        "Coefficient paths",
        "Landscape",
    ],
    "Experiments",
)


def choose(page, *names):
    """Presses these buttons in turn, each after the menu that holds it."""
    for name in names:
        if name in _MENUS:
            button(page, _MENUS[name]).click()
        button(page, name).click()
        if name == "Draw points":  # the brush paints nothing until the area has been measured
            page.get_by_test_id("easel").click(trial=True)


@contextmanager
def further_settings(page):
    button(page, "Settings").click()
    yield page.locator("#settings")
    button(page, "Settings").click()


def choose_overlay(page, name):
    with further_settings(page) as settings:
        settings.get_by_label("Overlay").select_option(name.lower())


def open_preset(page, title):
    choose(page, "Gallery", title)


def show_solution(page):
    button(page, "Show a solution").click()
    if button(page, "Show it").count():
        button(page, "Show it").click()


def edit(page, panel="vector-field"):
    """Moves a centre, and gives the loss that follows."""
    loss = page.get_by_test_id("train-loss")
    before = loss.inner_text()
    picture(page, panel)
    for key in ("Enter", *["ArrowUp"] * 5, "Escape"):
        page.get_by_test_id(panel).press(key)
    expect(loss).not_to_have_text(before)
    expect(page.locator(".progress")).to_have_attribute("aria-busy", "false")
    return loss.inner_text()


def expect_run(page, epoch, loss):
    expect_epoch(page, epoch)
    expect(page.get_by_test_id("train-loss")).to_have_text(loss)


def slide(page, label, key):
    page.get_by_role("slider", name=label).press(key)


def picture(page, panel):
    """The canvas's pixels, once they have stopped changing."""
    return page.get_by_test_id(panel).evaluate(SETTLED)


def chart(page, name):
    """The data and layout that Plotly has drawn."""
    page.wait_for_selector(f"#{name} .trace", state="attached")
    page.wait_for_timeout(700)
    plot = page.locator(f"#{name}.js-plotly-plot")
    return plot.evaluate("({data, layout}) => JSON.parse(JSON.stringify({data, layout}))")


def epoch_chart(page):
    """Each curve's (epoch, value) points, and each mark's epoch and words, read off the axes."""
    page.wait_for_selector("#chart .trace", state="attached")
    drawn = page.locator("#chart > svg").evaluate(_DRAWN)
    log = not drawn["y"][0][1].endswith("%")

    def reader(ticks, scale=float):
        places, values = zip(*((float(at), scale(text)) for at, text in ticks), strict=True)
        return np.poly1d(np.polyfit(places, values, 1))

    across = reader(drawn["x"])
    up = reader(drawn["y"], lambda text: np.log10(float(text)) if log else float(text[:-1]) / 100)
    curves = {
        name: [
            (round(across(float(x))), 10 ** up(float(y)) if log else up(float(y)))
            for x, y in re.findall(r"[ML]([^ ]+) ([^ML]+)", path)
        ]
        for name, path in drawn["curves"]
    }
    return curves, [(round(across(float(x))), text) for x, text in drawn["marks"]]


def from_file_menu(page, label):
    """Returns the path of what the command downloads."""
    button(page, "File").click()
    with page.expect_download() as download:
        button(page, label).click()
    return download.value.path()


def saved(page):
    return json.loads(from_file_menu(page, "Save run").read_text())


def shared_link(page):
    button(page, "Share").click()
    return page.get_by_role("textbox", name="Link", exact=True).input_value()


def open_file(page, content, name="run.json"):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.set_input_files("#open-file", {"name": name, "mimeType": "text/plain", "buffer": data})


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()

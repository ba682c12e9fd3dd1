"""Without a pointer: every control is reached by Tab, and the focus is always in sight."""

import re

from playwright.sync_api import expect

from tests.browser.actions import button, expect_epoch, expect_frame, expect_notice, number
from tests.helpers import page_run

CONTROLS = """() => [...document.querySelectorAll(
        ".page :is(a, button, input, select, [tabindex])")]
    .filter((each) => !each.disabled && each.checkVisibility({visibilityProperty: true})).length"""
FOCUS = """() => {
    const focused = document.activeElement;
    const {x, y, width, height} = focused.getBoundingClientRect();
    const uncovered = focused.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return {
        name: focused.ariaLabel ?? (focused.labels?.[0] ?? focused).textContent,
        seen: uncovered && getComputedStyle(focused).outlineStyle !== "none",
        outside: focused === document.body,
    };
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def tab_to(page, name, *keys, back=False):
    """Presses Tab until the control with that name has the focus, and then the keys."""
    for _ in range(60):
        press(page, "Shift+Tab" if back else "Tab")
        focus = page.evaluate(FOCUS)
        assert focus["seen"] or focus["outside"], focus["name"]
        if not focus["outside"] and focus["name"].startswith(name):
            return press(page, *keys)
    raise AssertionError(f"Tab does not reach {name}")


def test_the_playground(visit):
    page = visit("dataset=circles&extra=1&samples=40&epoch=20", epoch=20)
    for _ in range(page.evaluate(CONTROLS)):
        press(page, "Tab")
        focus = page.evaluate(FOCUS)
        assert focus["seen"], focus["name"]
    expect(page.locator(".readouts dt:visible").last).to_be_focused()
    tab_to(page, "Rewind", "ArrowLeft", "ArrowLeft", back=True)
    expect_frame(page, page_run(18, dataset="circles", extra=1, samples=40))

    tab_to(page, "Transformed space", "Shift+ArrowLeft", "Shift+ArrowUp", back=True)
    expect(page.get_by_text("Shift+arrows turn")).to_be_visible()
    tab_to(page, "Vector field", "Enter", "ArrowUp", back=True)
    said = page.locator("#announcement")
    expect(said).to_have_text(re.compile(r"Centre 1 is at \(−?\d.+, −?\d.+\)\."))
    expect(said).to_contain_text(f"Training loss {page.get_by_test_id('train-loss').inner_text()}.")
    expect(button(page, "Undo")).to_be_visible()
    press(page, "Control+z")
    expect(button(page, "Undo")).to_be_hidden()
    tab_to(page, "Enlarge vector field", "Enter", back=True)
    expect(page.locator(".enlarged")).to_have_count(1)
    tab_to(page, "Share", "Enter", back=True)  # the panel makes way
    expect(page.get_by_label("Link", exact=True)).to_have_value(re.compile("turn=-15(,|%2C)29"))

    tab_to(page, "File", "Enter")
    tab_to(page, "Embed", "Enter")
    tab_to(page, "Gaussians", "Space")
    expect(page.get_by_label("Embed link")).to_have_value(re.compile("hide=gaussians"))
    press(page, "Escape")
    expect(button(page, "File")).to_be_focused()


def test_drawing_and_choosing_a_table(visit):
    page = visit("samples=40&epoch=0")
    tab_to(page, "Data", "Enter")
    tab_to(page, "Draw points", "Enter")
    tab_to(page, "Clear", "Enter")
    tab_to(page, "Drawing area", "Enter", "Enter")
    tab_to(page, "class 1", "Enter", back=True)
    tab_to(page, "Drawing area", *["ArrowUp"] * 5, "Enter", "Enter")
    expect(page.get_by_role("img", name="Drawing area. 12 points")).to_be_focused()
    expect(page).to_have_url(re.compile("dataset=own"))
    tab_to(page, "Done", "Enter", back=True)

    press(page, "Enter")  # the focus is back on the menu
    tab_to(page, "Upload a table", "Enter")
    tab_to(page, "Iris", "Enter")
    expect(button(page, "Use this data")).to_be_enabled()
    tab_to(page, "Use this data", "Enter")
    expect_notice(page, "trains on 120 rows")
    expect(button(page, "Data")).to_be_focused()
    tab_to(page, "Pause", "Space", back=True)
    expect(page.get_by_test_id("epoch")).not_to_have_text("…")
    paused = int(number(page, "epoch"))
    tab_to(page, "Step", "Space")
    expect_epoch(page, paused + 1)


def test_the_lab(visit, server):
    page = visit(url=f"{server.url}/lab", epoch=None)
    expect(button(page, "Run")).to_be_enabled()
    tab_to(page, "Grid search", "Enter")
    expect(button(page, "Run")).to_be_enabled()
    tab_to(page, "Run", "Enter")
    expect(button(page, "Download CSV")).to_be_enabled()
    press(page, "Space")
    expect(button(page, "Continue")).to_be_focused()
    tab_to(page, "AUC", "Enter")
    expect(button(page, "AUC")).to_have_attribute("aria-pressed", "true")
    with page.expect_download():
        tab_to(page, "Download CSV", "Enter")

"""Today's Chromium, with what older browsers lack taken away."""

import re

from playwright.sync_api import expect

from tests.browser.actions import choose, expect_frame
from tests.helpers import page_run


def test_it_works_without_what_came_after_2023(browser, server):
    def unknown_functions(route):
        styles = re.sub(r"\b(light-dark|round)\(", "unknown(", route.fetch().text())
        route.fulfill(body=styles, content_type="text/css")

    with browser.new_page(color_scheme="dark", reduced_motion="reduce") as page:
        page.add_init_script(
            "delete AbortSignal.any; delete Promise.withResolvers; delete Object.groupBy"
        )
        page.route(re.compile(r"\.css"), unknown_functions)
        page.goto(f"{server.url}/?epoch=5", wait_until="domcontentloaded")
        expect_frame(page, page_run(5))
        canvas = page.get_by_test_id("input-space")
        assert abs(canvas.evaluate("c => c.clientWidth - c.parentElement.clientWidth")) <= 1
        expect(page.locator("body")).to_have_css("background-color", "rgb(14, 17, 24)")
        choose(page, "Theme")
        expect(page.locator("body")).to_have_css("background-color", "rgb(244, 245, 248)")


def test_an_older_browser_is_told_that_it_is_the_cause(browser, server):
    with browser.new_page() as page:
        page.add_init_script("delete CanvasRenderingContext2D.prototype.reset")
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
        expect(page.locator("body")).not_to_contain_text(re.compile("Loading|server"))

"""What a visit downloads, and the page inside another site's."""

import pytest
from playwright.sync_api import expect

from scripts.harness import wait_for_epoch
from tests.browser.actions import button, expect_frame
from tests.helpers import page_run


def test_plotly_is_fetched_for_a_sweep_and_its_chart_appears_however_late_that_comes(visit, server):
    page, held = visit(url="about:blank", epoch=None), []
    page.route("**/plotly.min.js", lambda route: held.append(route))
    page.goto(f"{server.url}/?stop=20")
    expect_frame(page, page_run(20))
    expect(page.locator("#chart .trace")).to_have_count(2)
    assert held == []
    button(page, "Sweep λ").click()
    expect(page.locator("#sweep-strip .done")).to_have_count(9)
    [request] = held
    request.continue_()
    points = page.locator("#sweep-chart .trace").first.locator(".point")
    expect(points).to_have_count(9)
    points.last.hover(force=True)
    expect(page.locator("#sweep-chart .hovertext")).to_contain_text("λ = 1:")
    points.last.click(force=True)
    expect_frame(page, page_run(20, l2=1))


def test_a_first_visit_is_under_half_a_mb_and_a_second_takes_every_file_from_the_cache(
    visit, server
):
    page = visit(url="about:blank", epoch=None)

    def transferred():
        page.goto(f"{server.url}/?stop=60")
        wait_for_epoch(page, 60)
        page.wait_for_selector("#chart .trace", state="attached")
        return page.evaluate(
            """Object.fromEntries(performance.getEntries().filter((entry) => entry.transferSize)
                .map((entry, i) => [`${new URL(entry.name).pathname} ${i}`, entry.transferSize]))"""
        )

    assert 300_000 < sum(transferred().values()) <= 500_000
    again = {name.split()[0] for name in transferred()}
    assert {path for path in again if not path.startswith(("/api/", "/_dash-"))} == {"/"}


def test_it_runs_in_a_course_pages_iframe(visit, server, tmp_path):
    slide = tmp_path / "slide.html"
    slide.write_text(f'<iframe width=1100 height=600 src="{server.url}/?embed=1&stop=30"></iframe>')
    page = visit(url=slide.as_uri(), epoch=None)
    expect_frame(page.frame_locator("iframe"), page_run(30))


@pytest.mark.parametrize("flags", ["allow-scripts", "allow-scripts allow-same-origin"])
def test_a_sandboxed_frame_runs_or_says_what_it_needs(browser, server, tmp_path, flags):
    slides = tmp_path / "slides.html"
    slides.write_text(f'<iframe sandbox="{flags}" src="{server.url}/?embed=1&epoch=3"></iframe>')
    with browser.new_page(reduced_motion="reduce") as page:
        page.goto(slides.as_uri(), wait_until="domcontentloaded")
        frame = page.frame_locator("iframe")
        if "origin" in flags:
            expect(frame.get_by_test_id("epoch")).to_have_text("3")
        else:
            expect(frame.get_by_role("alert")).to_contain_text("allow-same-origin")

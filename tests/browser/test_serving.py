"""What a visit downloads, and the page inside another site's."""

from playwright.sync_api import expect

from scripts.harness import wait_for_epoch
from tests.browser.actions import choose, expect_frame
from tests.helpers import page_run


def test_plotly_is_fetched_for_a_sweep_and_its_chart_appears_however_late_that_comes(visit, server):
    page, held = visit(url="about:blank", epoch=None, pictures=False), []
    page.route("**/plotly.min.js", lambda route: held.append(route))
    page.goto(f"{server.url}/?stop=20")
    expect_frame(page, page_run(20))
    expect(page.locator("#chart .trace")).to_have_count(2)
    assert held == []
    choose(page, "Sweep")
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
    page = visit(url="about:blank", epoch=None, pictures=False)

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


def course_page(folder, server, flags):
    source = f"{server.url}/?embed=1&stop=30"
    path = folder / "slide.html"
    path.write_text(f'<iframe width=1100 height=600 sandbox="{flags}" src="{source}"></iframe>')
    return path.as_uri()


def test_it_runs_in_a_course_pages_iframe_even_in_a_sandbox(visit, server, tmp_path):
    page = visit(url=course_page(tmp_path, server, "allow-scripts allow-same-origin"), epoch=None)
    expect_frame(page.frame_locator("iframe"), page_run(30))


def test_a_sandbox_that_is_too_strict_is_told_what_it_needs(browser, server, tmp_path):
    with browser.new_page() as page:
        page.goto(course_page(tmp_path, server, "allow-scripts"), wait_until="domcontentloaded")
        alert = page.frame_locator("iframe").get_by_role("alert")
        expect(alert).to_contain_text("allow-same-origin")

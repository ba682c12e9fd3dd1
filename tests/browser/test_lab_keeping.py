"""The Lab's results stay for as long as the tab does."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, expect_notice
from tests.browser.test_lab import downloaded, open_lab

NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error('full') }"


@pytest.fixture
def page(visit, server):
    """The comparison, with a server that finishes all 30 fits at once."""
    page = open_lab(visit, server, "comparison", charts=False)
    reply = {"results": [[job / 30, 0.25, 0.5] for job in range(30)], "checkpoint": None}
    page.route("**/api/lab/work", lambda route: route.fulfill(json=reply))
    return page


def expect_fits(page, count, table):
    expect(page.locator("#lab-table-name")).to_contain_text(table)
    expect(page.locator("#lab-count")).to_have_text(f"{count} of 30 fits")


def choose(page, table, *unticked):
    button(page, "Choose a table").click()
    button(page, table).click()
    for column in unticked:
        with page.expect_response("**/api/table?*"):
            page.get_by_role("checkbox", name=column).uncheck()
        expect(button(page, "Use this data")).to_be_enabled()
    with page.expect_response("**/api/lab/figure"):
        button(page, "Use this data").click()


def test_results_outlive_the_page_and_the_choice_of_table(page):
    button(page, "Run").click()
    expect_fits(page, 30, "breast cancer")
    choose(page, "Breast cancer")
    expect_fits(page, 30, "breast cancer")

    choose(page, "Iris")
    expect_fits(page, 0, "Iris")
    expect_notice(page, "The results on breast cancer are kept")
    button(page, "Run").click()
    expect_fits(page, 30, "Iris")
    rows = downloaded(page)
    button(page, "Go back to it").click()
    expect_fits(page, 30, "breast cancer")
    choose(page, "Iris")
    expect_fits(page, 30, "Iris")

    page.get_by_role("link", name="Lessons").click()
    page.go_back()
    expect_fits(page, 30, "Iris")
    page.get_by_role("link", name="Lab").click()  # a new page, whose address names no experiment
    expect_fits(page, 30, "Iris")
    assert downloaded(page) == rows


@pytest.mark.parametrize(
    ("table", "columns", "first", "second"),
    [
        ("Iris", 4, "sepal length", "sepal width"),
        ("Breast cancer", 30, "mean radius", "mean texture"),
    ],
)
def test_other_columns_of_one_table_have_results_of_their_own(page, table, columns, first, second):
    choose(page, table)
    button(page, "Run").click()
    expect_fits(page, 30, f"{columns} columns")
    rows = downloaded(page)

    choose(page, table, first)
    expect_fits(page, 0, f"{columns - 1} columns")
    button(page, "Run").click()
    expect_fits(page, 30, f"{columns - 1} columns")
    choose(page, table, second)  # of the same name and shape
    expect_fits(page, 0, f"{columns - 1} columns")
    page.reload(wait_until="domcontentloaded")
    expect_fits(page, 0, f"{columns - 1} columns")

    choose(page, table, first)
    expect_fits(page, 30, f"{columns - 1} columns")
    choose(page, table)
    expect_fits(page, 30, f"{columns} columns")
    assert downloaded(page) == rows


def test_running_again_can_be_taken_back_even_after_a_reload(page):
    button(page, "Run").click()
    expect_fits(page, 30, "breast cancer")
    rows, replies = downloaded(page), [{"results": [[1, 0, 1]], "checkpoint": None}]
    page.route("**/api/lab/work", lambda route: replies and route.fulfill(json=replies.pop()))
    button(page, "Run again").click()
    expect_fits(page, 1, "breast cancer")
    page.reload(wait_until="domcontentloaded")
    expect(button(page, "Continue")).to_be_enabled()
    button(page, "Bring them back").click()
    expect_fits(page, 30, "breast cancer")
    assert downloaded(page) == rows


def test_a_tab_that_cannot_store_them_says_so(page):
    page.evaluate(f"() => {{ {NO_STORAGE} }}")
    choose(page, "Wine")
    expect_notice(page, "cannot store the table")
    button(page, "Run").click()
    expect_notice(page, "cannot store the results")

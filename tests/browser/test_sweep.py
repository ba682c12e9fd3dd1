"""A sweep is kept, can go on, and charts only what there is."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, chart, choose, expect_frame
from tests.helpers import page_run


@pytest.mark.needs_server
def test_a_sweep_is_kept_while_it_belongs_to_the_settings(visit):
    page = visit("stop=20&epoch=0", charts=False, pictures=False)
    done, choice = page.locator("#sweep-strip .done"), page.get_by_label("Setting to sweep")
    choose(page, "Sweep")
    choice.select_option("gaussians")
    expect(done).to_have_count(9)
    page.get_by_role("button", name="S = 8").click()
    expect_frame(page, page_run(20, gaussians=8))

    page.route("**/api/train", lambda _: None)  # so whatever is shown was not trained again
    choose(page, "Sweep")
    expect(choice).to_have_value("gaussians")
    expect(done).to_have_count(9)
    button(page, "Close").click()
    choose(page, "xor")
    choose(page, "Sweep")
    expect(page.locator("#sweep-status")).to_have_text("Training: 0 of 9 done.")
    expect(done).to_have_count(0)


def test_a_cancelled_sweep_goes_on(visit):
    page = visit("stop=20&epoch=0", charts=False, pictures=False)
    page.route(
        "**/api/train",
        lambda route: route.request.post_data_json["settings"]["l2"] or route.continue_(),
    )
    choose(page, "Sweep")
    expect(page.locator("#sweep-strip .done")).to_have_count(1)
    button(page, "Cancel").click()
    button(page, "Close").click()
    choose(page, "Sweep")
    expect(page.locator("#sweep-status")).to_have_text("Cancelled: 1 of 9 done.")
    expect(page.locator("#sweep-strip :not(.done) > small")).to_have_text(["cancelled"] * 8)
    page.unroute("**/api/train")
    button(page, "Continue").click()
    expect(page.locator("#sweep-strip .done")).to_have_count(9)


def test_without_a_field_nothing_is_folded_and_accuracy_ends_at_100_percent(visit):
    page = visit("model=perceptron&dataset=and-gate&samples=12&stop=400&epoch=0&chart=folded")
    menu = page.get_by_label("Chart", exact=True)
    expect(menu).to_have_value("loss")
    expect(menu.locator("option:enabled")).to_have_text(["Loss", "Accuracy", "Gradients"])
    choose(page, "Sweep")
    expect(page.locator("#sweep-strip .done")).to_have_count(9)
    figure = chart(page, "sweep-chart")
    expect(page.locator("#sweep-chart .annotation")).to_have_text([re.compile("^Loss"), "Accuracy"])
    assert {y for trace in figure["data"][2:] for y in trace["y"]} == {1}
    assert figure["layout"]["yaxis2"]["range"][1] == 1

"""A run that has failed says so, and offers only a cure that works."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, choose, expect_epoch, expect_notice, number, slide


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("l2=1", "The cause is λ = 1."),
        ("gaussians=1&lr=10", "The cause"),
        ("dataset=circles&lr=5", "The cause is η = 5."),
        ("dataset=circles&lr=2&l2=0.1", "The cause is λ = 0.1."),
        ("dataset=circles&l2=1&l1=1&gamma=2", "The causes are λ = 1 and λ₁ = 1."),
        ("dataset=circles&model=logistic", "with Vector field"),
        ("dataset=circles&model=mlp&activation=relu&lr=0.1&before=200:0:10", "earlier training"),
        ("dataset=circles&lr=10&gaussians=128&steps=1", "diverged"),
    ],
)
def test_a_failed_run_names_the_cause_and_its_button_cures_it(visit, query, cause):
    page = visit(f"{query}&speed=2000&stop=600&epoch=600", pictures=False)
    expect_notice(page, cause)
    expect_notice(page, "held-out accuracy of")
    promised = page.locator("#notices p").inner_text().split()[-1].rstrip("%.")
    page.get_by_role("button", name="Start again").click()
    expect(page.locator("#notices")).to_be_empty()
    expect_epoch(page, 600)
    assert number(page, "test-accuracy") == float(promised) > 93
    expect(page.locator("#notices")).to_be_empty()


def test_advice_goes_with_the_run_that_it_was_tried_for(visit):
    page = visit("dataset=circles&l2=1&stop=900&epoch=600", 600, pictures=False)
    expect(button(page, "Start again with λ = 0")).to_be_visible()
    slide(page, "Learning rate", "ArrowLeft")
    expect(page.locator("#notices")).to_be_empty()
    choose(page, "Undo", "Start again with λ = 0")


@pytest.mark.needs_server
def test_slow_starters_overfitted_runs_and_presets_that_mean_to_fail_are_left_alone(visit):
    page, trials = visit("epoch=0", pictures=False), []
    page.route(
        "**/api/train",
        lambda route: (
            trials.append(route.request.post_data_json["every"] == 600),
            route.continue_(),
        ),
    )
    for query in (
        "dataset=circles&l2=0.01&b.lr=0.1&b.l2=0&epoch=300",
        "dataset=circles&steps=1&b.l2=0.05&epoch=1000",
        "samples=60&flip=0.2&gaussians=64&steps=1&gamma=4&optimizer=adam&lr=0.02&epoch=1000",
        "dataset=and-gate&model=logistic&epoch=1000",
    ):
        page.goto(f"{page.url.split('?')[0]}?{query}")
        expect_epoch(page, query.split("=")[-1])
        page.wait_for_timeout(100)
        expect(page.locator("#notices")).to_be_empty()
        assert not any(trials), query

"""Bias and variance, and sweeps as validation curves."""

import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from components.api.messages import TrainRequest
from components.api.problem import Problem
from components.api.settings import PLANE_DEGREE, SETTINGS, Settings
from components.api.training import train_chunk
from tests.browser.actions import button, chart, choose, expect_frame
from tests.helpers import page_run, unpack
from vfnn_core.tasks.classification import probabilities


def errors_by_numpy(settings):
    """That of the average, and the mean of each draw's own."""
    chances = []
    for draw in range(1, 13):
        request = TrainRequest(settings=settings, until=settings.stop, every=1000, draw=draw)
        state = unpack(train_chunk(request, math.inf)["frames"][-1]["state"])
        model, (X, y) = Problem(settings).model, Problem(settings).test
        chances.append(probabilities(model.network().outputs(model.unpack(state), X.T)))
    truth = np.eye(y.max() + 1)[y].T
    return np.mean((np.mean(chances, axis=0) - truth) ** 2), np.mean((chances - truth) ** 2)


@pytest.mark.needs_server
def test_the_two_parts_add_up_to_the_mean_squared_error_for_each_run(visit):
    page = visit("dataset=spiral3&samples=40&flip=0.1&steps=1&b.model=mlp&stop=150&epoch=0")
    choose(page, "Bias and variance")
    expect(page.get_by_role("img", name="12 boundaries")).to_have_count(2)
    for caption, model in zip(
        page.locator("#bundles figcaption").all(), ("vfnn", "mlp"), strict=True
    ):
        settings = Settings(dataset="spiral3", samples=40, flip=0.1, steps=1, stop=150, model=model)
        bias, total = errors_by_numpy(settings)
        shown = [float(each) for each in re.findall(r"\d\.\d+", caption.inner_text())]
        assert shown == pytest.approx([bias, total - bias, total], rel=6e-3)
        assert total - bias > 0.005


@pytest.mark.needs_server
def test_it_can_be_cancelled_goes_on_and_resamples_own_data(visit):
    page, held = visit("stop=40&epoch=0", pictures=False), []
    choose(page, "Upload a table…", "Iris", "Use this data")
    page.route(
        "**/api/train",
        lambda route: (
            held.append(route) if route.request.post_data_json["draw"] > 3 else route.continue_()
        ),
    )
    choose(page, "Bias and variance")
    expect(page.get_by_role("img", name="3 boundaries")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.locator("#variance-status")).to_have_text("Cancelled: 3 of 12 done.")
    page.unroute_all()
    page.keyboard.press("Escape")
    choose(page, "Bias and variance")
    button(page, "Continue").click()
    expect(page.locator("#variance-status")).to_contain_text("12 bootstrap samples")


@pytest.mark.needs_server
def test_a_sweep_of_the_degree_marks_the_bottom_of_its_u(visit):
    settings = {"model": "polynomial", "samples": 30, "noise": 0.25, "optimizer": "adam", "lr": 0.1}
    page = visit("&".join(f"{k}={v}" for k, v in settings.items()) + "&stop=400&epoch=0")
    choose(page, "Sweep")
    page.get_by_label("Setting to sweep").select_option("degree")
    expect(page.get_by_label("Pictures")).to_have_value("input")
    degrees = [degree for degree in SETTINGS["degree"].sweep if degree <= PLANE_DEGREE]
    losses = [page_run(400, degree=degree, **settings)["test_loss"] for degree in degrees]
    best = degrees[np.argmin(losses)]
    expect(page.locator("#sweep-strip .best")).to_contain_text(f"degree = {best}")
    assert chart(page, "sweep-chart")["data"][1]["y"] == losses
    expect(page.locator("#sweep-chart")).to_contain_text(f"lowest loss: degree = {best}")


def test_a_sweep_follows_the_chosen_regularizer_and_keeps_the_batch(visit):
    page = visit("dropout=0.2&batch=20&stop=3&epoch=0", charts=False, pictures=False)
    choose(page, "Sweep")
    expect(page.get_by_label("Setting to sweep")).to_have_value("dropout")
    page.get_by_label("Setting to sweep").select_option("samples")
    expect(page.locator("#sweep-strip .done")).to_have_count(9)
    page.get_by_role("button", name="points = 1600").click()
    expect_frame(page, page_run(3, dropout=0.2, samples=1600, batch=20))


def test_it_is_of_the_epoch_on_screen(visit):
    page = visit("samples=40&stop=300&epoch=20", 20, pictures=False)
    choose(page, "Bias and variance")
    expect(page.locator("#variance-status")).to_contain_text("trained for 20 epochs")
    total = page.locator("#bundles figcaption strong").inner_text().split()[-1]
    assert float(total) == pytest.approx(
        errors_by_numpy(Settings(samples=40, stop=20))[1], abs=6e-4
    )

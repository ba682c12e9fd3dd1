"""Fitting curves and surfaces on the page."""

import csv
import re

import numpy as np
import pytest
from numpy.polynomial.legendre import legvander
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from sklearn.linear_model import LassoLars, Ridge

from components.api.problem import Problem
from components.api.settings import TASKS, Settings
from tests.browser.actions import (
    button,
    chart,
    choose,
    drag,
    expect_frame,
    number,
    open_file,
    picture,
    saved,
    slide,
)
from tests.browser.test_finding import downloaded
from tests.helpers import page_run, unpack

FEW = {"model": "exact", "samples": 15}
LINK = "task=regress&model=exact&samples=15"


def run(until=0, **settings):
    return page_run(until, task="regress", **TASKS["regress"]["usual"] | settings)


def expect_error(page, frame):
    expect(page.get_by_test_id("test-error")).to_have_text(f"{frame['test_error']:#.3g}")


def test_each_task_starts_with_its_own_settings_and_the_run_is_kept(visit):
    page = visit("stop=20&epoch=20", 20)
    page.get_by_role("combobox", name="Task").select_option("regress")
    expect(page).to_have_url(re.compile("task=regress"))
    page.get_by_role("button", name=re.compile("^(Play|Pause)$")).wait_for()
    if button(page, "Play").count():
        button(page, "Play").click()
    expect_frame(page, run(20))
    expect(page.get_by_test_id("noise")).to_have_text("0.25")
    shown, file = picture(page, "input-space"), saved(page)
    page.reload()
    expect_error(page, run(20))
    page.get_by_role("combobox", name="Task").select_option("classify")
    expect(button(page, "Data")).to_contain_text("moons")
    open_file(page, file)
    expect_error(page, run(20))
    assert picture(page, "input-space") == shown


def test_the_exact_fit_follows_the_sliders_and_has_a_final_test(visit):
    page = visit(f"{LINK}&degree=8", None)
    expect_error(page, run(**FEW, degree=8))
    expect(button(page, "Play")).to_be_hidden()
    slide(page, "Degree", "ArrowRight")
    expect_error(page, run(**FEW, degree=9))
    expect(page.locator("#regularizer option")).to_have_count(2)
    slide(page, "Penalty λ", "End")
    expect_error(page, run(**FEW, degree=9, l2=1))
    choose(page, "Final test")
    expect(page.locator("#final-score")).to_contain_text("error")
    choose(page, "Data", "hills")
    expect_error(page, run(**FEW, degree=9, l2=1, dataset="hills"))


def test_a_line_follows_a_point_that_is_dragged(visit):
    page = visit("task=regress&model=exact&degree=1", None)
    choose(page, "Draw points", "Clear")
    box = page.get_by_test_id("easel").bounding_box()
    spots = [(box["x"] + box["width"] * k / 10, box["y"] + box["height"] / 2) for k in range(2, 9)]
    drag(page, spots[0], spots[-1])
    page.mouse.click(spots[3][0], spots[3][1] - 30)
    page.mouse.click(spots[4][0], spots[4][1] - 30)
    expect(page).to_have_url(re.compile("dataset=own"))
    expect(page.locator(".panels")).to_have_attribute("aria-busy", "false")
    before = number(page, "train-error")
    choose(page, "Move a point")
    page.mouse.move(*spots[0])
    page.mouse.down()
    page.mouse.move(spots[0][0], box["y"] + 20, steps=3)
    expect(page.get_by_test_id("train-error")).not_to_have_text(f"{before:#.3g}")
    page.mouse.up()
    expect(page.locator(".panels")).to_have_attribute("aria-busy", "false")
    own = saved(page)["runs"][0]["settings"]["own"]
    x, y = (
        part[: own["training"]] for part in (unpack(own["points"])[::2], unpack(own["targets"]))
    )
    error = own["target"]["scale"] * np.std(np.polyval(np.polyfit(x, y, 1), x) - y)
    assert number(page, "train-error") == pytest.approx(error, rel=0.01)
    assert error > 2 * before


def test_the_coefficients_paths_are_scikit_learns(visit):
    page = visit(f"{LINK}&degree=4", None, pictures=False)
    choose(page, "Coefficient paths")
    X, y = Problem(Settings.usual("regress", **FEW)).train
    F = legvander(X[:, 0].astype(float) / 2.2, 4)[:, 1:]
    for name, model in [("l2", lambda s: Ridge(15 * s)), ("l1", lambda s: LassoLars(s / 2))]:
        traces = chart(page, f"paths-{name}")["data"]
        expected = [model(strength).fit(F, y).coef_ for strength in traces[0]["x"]]
        assert_allclose(np.transpose([trace["y"] for trace in traces]), expected, atol=1e-4)


def test_a_sweep_takes_a_range_and_repeats_over_seeds_or_folds(visit):
    page = visit(LINK, None, pictures=False)
    choose(page, "Sweep")
    page.get_by_label("Setting to sweep").select_option("degree")
    end = page.locator("#sweep").get_by_role("spinbutton", name="to")
    end.fill("3")
    end.press("Enter")
    expect(page.locator("#sweep-strip .done")).to_have_count(3)
    judge, status = page.get_by_label("How each value is scored"), page.locator("#sweep-status")
    judge.select_option("seeds")
    expect(status).to_contain_text("15 exact fits")
    losses = [[run(**FEW, degree=k, seed=s)["test_loss"] for s in range(5)] for k in (1, 2, 3)]
    drawn = [trace["y"] for trace in chart(page, "sweep-chart")["data"]]
    assert pytest.approx(np.median(losses, axis=1).tolist()) in drawn
    assert pytest.approx([*np.min(losses, axis=1), *np.max(losses, axis=1)[::-1]]) in drawn

    judge.select_option("folds")
    expect(status).to_contain_text("15 exact fits")
    rows = list(csv.DictReader(downloaded(page, "Save as CSV").read_text().splitlines()))
    assert len({(row["degree"], row["fold"]) for row in rows}) == 15
    for row in rows:
        fold = Problem(Settings.usual("regress", **FEW), fold=int(row["fold"]))
        (X, y), (X_test, y_test) = fold.train, fold.test
        fit = np.polyval(np.polyfit(X[:, 0], y, int(row["degree"])), X_test[:, 0])
        assert float(row["test_loss"]) == pytest.approx(np.mean((fit - y_test) ** 2), rel=1e-3)


def test_the_error_is_split_into_bias_variance_and_noise(visit):
    page = visit(f"{LINK}&degree=2", None)
    choose(page, "Bias and variance")
    expect(page.get_by_role("img", name="12 fits")).to_be_visible()
    draws = [Problem(Settings.usual("regress", **FEW), draw) for draw in range(1, 13)]
    x, target = draws[0].test[0][:, 0], draws[0].data.target
    fits = [np.polyval(np.polyfit(each.train[0][:, 0], each.train[1], 2), x) for each in draws]
    fits = target.offset + target.scale * np.array(fits)
    variance = fits.var(axis=0, ddof=1).mean()
    parts = [np.mean((fits - np.sin(np.pi * x / 2.2)) ** 2) - variance, variance, 0.25**2]
    shown = re.findall(r"\d\.\d+", page.locator("#bundles figcaption").inner_text())
    assert [*map(float, shown)] == pytest.approx([*parts, sum(parts)], rel=6e-3)

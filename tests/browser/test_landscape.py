"""The landscape, the batches and the gradients on the page."""

import csv
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from sklearn.linear_model import ElasticNet, LinearRegression

from components.api.messages import TrainRequest
from components.api.problem import Problem
from components.api.settings import Settings
from components.api.training import train_chunk
from tests.browser.actions import (
    button,
    choose,
    epoch_chart,
    expect_epoch,
    expect_frame,
    picture,
    slide,
)
from tests.browser.test_modules import call
from tests.browser.test_pictures import NOTE_TEXTS
from tests.helpers import page_run, unpack
from vfnn_core.model.layered import STRETCH

LINE = {"task": "regress", "dataset": "line", "model": "polynomial", "degree": 1, "optimizer": "gd"}
LINE |= {"samples": 50, "lr": 0.3}
LINK = "&".join(f"{key}={value}" for key, value in LINE.items()) + "&landscape=1&stop=20&epoch=20"
LONGEST_LINE = """() => {
    const {stroke} = CanvasRenderingContext2D.prototype, {lineTo} = Path2D.prototype;
    window.longest = 0;
    Path2D.prototype.lineTo = function (...to) {
        this.count = 1 + (this.count ?? 0);
        lineTo.apply(this, to);
    };
    CanvasRenderingContext2D.prototype.stroke = function (...given) {
        if (this.canvas.matches("#transformed-space .overlay"))
            longest = Math.max(longest, given[0]?.count ?? 0);
        stroke.apply(this, given);
    };
}"""


def landscape(page):
    """By kind, the rows of its file."""
    with page.expect_download() as download:
        button(page, "CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    return {
        kind: np.array(
            [[row["across"], row["up"], row[last]] for row in rows if row["kind"] == kind], float
        )
        for kind, last in {"surface": "objective", "path": "epoch"}.items()
    }


@pytest.mark.parametrize(("l2", "l1"), [(0, 0), (0.3, 0), (0.1, 0.2), (0, 1)])
def test_the_exact_minimum_is_scikit_learns_and_descent_diverges_just_past_the_limit(visit, l2, l1):
    problem = Problem(settings := Settings(**LINE, l2=l2, l1=l1))
    minimum, limit = call(
        visit("epoch=0", 0),
        "landscape/line.mjs",
        """const { dataFrom } = await import(new URL("run/data.mjs", main));
        const line = new module.LineSurface(dataFrom(given.data));
        return [line.minimum(given), line.rateLimit(given)];""",
        {"data": problem.for_browser(), "l2": l2, "l1": l1},
    )
    (X, y), alpha = problem.data.train, l1 / 2 + l2
    theirs = (
        ElasticNet(alpha, l1_ratio=max(1e-9, l1 / 2 / alpha), tol=1e-12)
        if alpha
        else LinearRegression()
    )
    theirs.fit(X.astype(float) / STRETCH, y.astype(float))
    assert_allclose(minimum, [*theirs.coef_, theirs.intercept_], atol=1e-5)
    for factor in [] if l1 else (0.99, 1.01):
        request = TrainRequest(settings=settings.replace(lr=factor * limit), until=1000, every=1000)
        assert train_chunk(request, 60)["diverged"] == (factor > 1)


def test_pressing_a_spot_starts_there_and_a_new_rate_draws_the_whole_path_again(visit):
    page = visit(LINK, 20)
    page.get_by_test_id("transformed-space").click(position={"x": 90, "y": 120})
    expect(page).to_have_url(re.compile("start_w="))
    start = {
        name: float(re.search(f"{name}=([^&]+)", page.url)[1]) for name in ("start_w", "start_b")
    }
    expect_frame(page, page_run(20, **LINE, **start))
    slide(page, "Learning rate", "ArrowRight")
    expect_frame(page, page_run(20, **LINE | {"lr": 0.5}, **start))
    path = landscape(page)["path"]
    for epoch in (0, 1, 2, 20):
        expected = unpack(page_run(epoch, **LINE | {"lr": 0.5}, **start)["state"])
        assert_allclose(path[path[:, 2] == epoch][0, :2], expected, atol=1e-6)


def test_any_other_model_gets_the_paths_principal_plane_and_can_be_cancelled(visit):
    page = visit("gaussians=3&samples=40&l2=0.01&stop=40&epoch=40", 40)
    held = []
    page.route("**/api/landscape", lambda route: held.append(route))
    choose(page, "Landscape")
    expect(page.locator("#landscape-status")).to_contain_text("Computing")
    button(page, "Cancel").click()
    expect(page.locator("#landscape-status")).to_contain_text("Cancelled")
    page.unroute("**/api/landscape")
    button(page, "Continue").click()
    found = landscape(page)

    given = {"gaussians": 3, "samples": 40, "l2": 0.01}
    frames = train_chunk(TrainRequest(settings=Settings(**given), until=40), 60)["frames"]
    moves = np.array([unpack(frame["state"]) for frame in frames], float) - (
        end := unpack(frames[-1]["state"])
    )
    _, sizes, axes = np.linalg.svd(moves)
    share = float(re.search(r"([\d.]+)%", page.locator("#landscape-status").inner_text())[1])
    assert share == pytest.approx(100 * (sizes[:2] ** 2).sum() / (sizes**2).sum(), abs=0.06)
    axes = axes[:2] * (np.sign(found["path"][0, :2]) * np.sign(axes[:2] @ moves[0]))[:, None]
    problem = Problem(Settings(**given))
    for *spot, height in found["surface"][::173]:
        parameters = problem.model.unpack(np.float32(end + spot @ axes))
        expected = (
            problem.scorer(problem.train)(parameters)["loss"] + 0.01 * (parameters.vectors**2).sum()
        )
        assert height == pytest.approx(expected, rel=1e-2)
    page.reload()
    expect(page.locator("#transformed-space h2")).to_contain_text("Landscape")
    button(page, "Close the landscape").click()
    expect(page.locator("#transformed-space h2")).to_contain_text("Transformed space")


def test_batches_of_one_point_are_in_the_path_and_are_marked_only_at_slow_speeds(visit):
    page = visit(f"{LINK}&batch=1", 20)
    expect_frame(page, page_run(20, **LINE, batch=1))
    assert len(np.unique(landscape(page)["path"][:, 2])) == 20 * 50 + 1
    unmarked = picture(page, "input-space")
    assert picture(visit(f"{LINK}&batch=1&speed=0.5", 20), "input-space") != unmarked


def test_the_order_that_is_marked_is_the_one_that_trains():
    settings = Settings(**LINE, batch=1)
    request = TrainRequest(settings=settings, until=1, with_order=True, trail_every=1)
    reply, (X, y) = train_chunk(request, 60), Problem(settings).data.train
    line = unpack(reply["frames"][0]["state"]).astype(float)
    for row, (_, after) in zip(
        unpack(reply["frames"][0]["order"]).astype(int), reply["trail"], strict=True
    ):
        inputs = np.array([X[row, 0] / STRETCH, 1])
        line -= 0.3 * 2 * (line @ inputs - y[row]) * inputs
        assert_allclose(unpack(after), line, atol=1e-4)


def test_the_chart_fetches_the_gradients_of_the_epochs_that_are_past(visit):
    page = visit("model=mlp&layers=4&activation=sigmoid&residual=1&stop=40&epoch=40", 40)
    diagram = picture(page, "vector-field")
    page.get_by_role("combobox", name="Chart").select_option("gradients")
    page.wait_for_function(
        "() => document.querySelector('#chart .trace')?.getAttribute('d').split('L').length > 8"
    )
    problem = Problem(
        Settings(**(given := {"model": "mlp", "layers": 4, "activation": "sigmoid", "residual": 1}))
    )
    parameters = problem.model.unpack(unpack(page_run(40, **given)["state"]))
    first, *_, last = problem.scorer(problem.train).gradient_sizes(parameters)
    curves = epoch_chart(page)[0]
    assert_allclose(
        [curves["layer 1"][-1], curves["output"][-1]], [(40, first), (40, last)], rtol=0.05
    )
    assert picture(page, "vector-field") != diagram
    expect_epoch(page, 40)


def test_a_sweep_of_the_optimiser_overlays_whole_curves_each_at_its_own_rate(visit):
    page = visit("samples=40&stop=30&epoch=30", 30)
    choose(page, "Sweep")
    page.get_by_role("combobox", name="Setting to sweep").select_option("optimizer")
    expect(page.locator("#sweep-status")).to_contain_text("4 runs of 30 epochs")
    page.wait_for_function(
        "() => document.querySelector('#sweep-curves > .graph').data?.every(({x}) => x)"
    )
    traces = page.locator("#sweep-curves > .graph").evaluate("graph => graph.data")
    assert traces[2]["name"] == "Adam, η = 0.03"
    assert traces[2]["x"] == list(range(31))
    assert traces[2]["y"][7] == pytest.approx(
        page_run(7, samples=40, optimizer="adam", lr=0.03)["train_loss"]
    )


def test_a_saved_picture_is_of_the_landscape(visit):
    page = visit(LINK, 20)
    expect(page.locator("#landscape-status")).to_contain_text("diverges above")
    page.evaluate(NOTE_TEXTS)
    button(page, "File").click()
    with page.expect_download() as download:
        button(page, "Landscape").click()
    assert download.value.suggested_filename.endswith("-landscape.png")
    written = " ".join(page.evaluate("written"))
    assert "minimum" in written
    assert "true function" not in written


def test_a_short_run_that_plays_has_every_epoch_and_noise_has_no_rate_limit(visit):
    page = visit(LINK.replace("&epoch=20", "&epoch=0&jitter=0.3"))
    choose(page, "Play")
    expect_epoch(page, 20)
    curves, _ = epoch_chart(page)
    assert [epoch for epoch, _ in curves["training"]] == [*range(21)]
    expect(page.locator("#landscape-status")).to_contain_text("leave out dropout and jitter")


@pytest.mark.needs_server
def test_a_lines_path_is_drawn_before_it_is_whole(visit):
    page = visit(LINK.replace("&landscape=1&stop=20", "&batch=1&stop=900"), 20)

    def only_the_first_reply(route):
        asked = route.request.post_data_json
        if not (asked.get("trail_every") and asked.get("checkpoint")):
            route.continue_()

    page.route("**/api/train", only_the_first_reply)
    page.evaluate(LONGEST_LINE)
    choose(page, "Landscape")
    page.wait_for_function("() => longest > 10")
    expect(page.locator("#landscape-status")).to_contain_text("Finding the path")

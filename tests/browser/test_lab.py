import csv
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_iris

from components.cli import main
from components.commands import reproduce
from tests.browser.actions import button, chart, choose
from vfnn_core.experiments import PLANS
from vfnn_core.experiments.jobs import complete
from vfnn_core.experiments.protocols import LAB, Effort


def open_lab(visit, server, experiment, **options):
    page = visit(url=f"{server.url}/lab?experiment={experiment}", epoch=None, **options)
    expect(button(page, "Run")).to_be_enabled()
    return page


def downloaded(page):
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    return list(csv.DictReader(download.value.path().read_text("utf-8").splitlines()))


def wait_for_fits(page, count):
    page.wait_for_function("n => document.querySelector('#lab-progress').value >= n", arg=count)


def test_cancelling_and_an_outage_lose_nothing(visit, server):
    page = open_lab(visit, server, "regularization", failing_requests=True)
    button(page, "Run").click()
    wait_for_fits(page, 1)
    page.route("**/api/lab/work", lambda route: route.abort())
    expect(page.locator("#lab-count")).to_have_text("Reconnecting…")
    button(page, "Cancel").click()
    page.unroute("**/api/lab/work")
    done = len(downloaded(page))
    expect(page.locator("#lab-count")).to_have_text(f"{done} of 10 fits")
    expect(page.locator("#lab-findings")).to_contain_text("With λ = 0,")

    button(page, "Continue").click()
    wait_for_fits(page, done + 1)
    button(page, "Cancel").click()
    straddling = PLANS["regularization"](LAB, [])[done]
    loss = float(downloaded(page)[done]["loss"])
    assert loss == pytest.approx(complete(straddling, {})[2], rel=1e-6)


def test_an_uploaded_table_fills_the_comparison_on_a_phone(visit, server):
    page = open_lab(visit, server, "comparison", viewport={"width": 390, "height": 844})
    X, y = load_iris(return_X_y=True)
    lines = [
        "a,b,c,d,kind",
        *(",".join(map(str, [*r, "uvw"[k]])) for r, k in zip(X, y, strict=True)),
    ]
    file = {"name": "=<b>mine.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
    button(page, "Choose a table").click()
    page.set_input_files("#table-file", file)
    button(page, "Use this data").click()
    expect(page.locator("#lab-table-name")).to_have_text(
        "=<b>mine.csv: 150 rows, 4 columns, 3 classes"
    )
    button(page, "Run").click()
    expect(button(page, "Run again")).to_be_visible(timeout=60_000)

    rows = downloaded(page)
    assert {row["table"] for row in rows} == {"'=<b>mine.csv"}
    means = np.reshape([float(row["accuracy"]) for row in rows], (5, 6)).mean(axis=0)
    assert means.min() > 0.8
    expect(page.locator("#lab-chart .textpoint")).to_contain_text([f"{m:.3f}" for m in means])
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    light = chart(page, "lab-chart")["layout"]["paper_bgcolor"]
    choose(page, "Theme")
    assert chart(page, "lab-chart")["layout"]["paper_bgcolor"] != light
    page.get_by_role("button", name="Grid search").click()
    button(page, "AUC").click()
    expect(page.locator("#lab-chart")).to_contain_text("AUC, η = 0.01")
    expect(page.locator("#lab-table-name")).to_contain_text("mine.csv")


def test_overfitting_keeps_its_results_on_moons_and_on_a_table_apart(visit, server):
    page = open_lab(visit, server, "overfitting", viewport={"width": 1024, "height": 768})
    button(page, "Present").click()
    overrun = "cards => cards.filter((card) => card.scrollWidth > card.clientWidth).length"
    assert page.locator(".experiments, .experiments button").evaluate_all(overrun) == 0
    sheets = []
    for source, table in (("Moons", ""), ("A table", "breast cancer")):
        button(page, source).click()
        expect(page.locator("#lab-count")).to_have_text("0 of 85 fits")
        button(page, "Run").click()
        expect(page.locator("#lab-findings")).to_contain_text("optimistic")
        button(page, "Cancel").click()
        sheets.append(downloaded(page))
        assert {row["table"] for row in sheets[-1]} == {table}
    page.reload()
    expect(page.locator("#lab-table-name")).to_contain_text("breast cancer")
    button(page, "Moons").click()
    expect(page.locator("#lab-table")).to_be_hidden()
    assert downloaded(page) == sheets[0]


def test_the_report_draws_itself_with_no_network(visit, tmp_path, monkeypatch):
    efforts = ("learning_rate", "regularization", "grid", "cost", "comparison", "overfitting")
    tiny = replace(LAB, **dict.fromkeys(efforts, Effort(2, 3)), grid_side=2, cost_sizes=(1, 2))
    monkeypatch.setattr(reproduce, "SHORT", tiny)
    np.savetxt(tmp_path / "iris.csv", np.column_stack(load_iris(return_X_y=True)), "%g", ",")
    main(["reproduce", "--jobs", "1", "--data-dir", str(tmp_path), "--out", str(tmp_path / "out")])
    page = visit(url=(tmp_path / "out" / "report.html").as_uri(), epoch=None, offline=True)
    expect(page.locator("figure .js-plotly-plot")).to_have_count(7)
    button(page, "MSE").click()
    expect(page.locator("#grid .lab-figure")).to_contain_text("MSE, η = 0.01")
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0

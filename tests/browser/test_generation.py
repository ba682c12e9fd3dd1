"""Generating points on the page."""

import re

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from components.api.problem import Problem
from components.api.settings import TASKS, Settings
from tests.browser.actions import (
    button,
    choose,
    drag,
    epoch_chart,
    expect_epoch,
    expect_frame,
    open_file,
    picture,
    saved,
    shared_link,
    slide,
)
from tests.browser.test_modules import call
from tests.helpers import page_run, unpack
from vfnn_core.tasks.likeness import copies

LINK = "task=generate&pairing=random&stop=60&epoch=60"


def run(until=60, **settings):
    return page_run(
        until, task="generate", **TASKS["generate"]["usual"] | {"pairing": "random"} | settings
    )


def expect_vote(page, frame):
    expect(page.get_by_test_id("vote")).to_have_text(f"{round(100 * frame['vote'], 1):g}%")


def test_the_browsers_samples_density_and_copies_are_numpys(visit):
    page, state = visit("epoch=0", 0), unpack(run(100, samples=12)["state"])
    for changes in ({}, {"churn": 1.5, "steps": 7}, {"integrator": "rk4", "steps": 3}):
        problem = Problem(Settings.usual("generate", pairing="random", samples=12, **changes))
        samples, density, copied = call(
            page,
            "draw/scene.mjs",
            """const { dataFrom } = await import(new URL("run/data.mjs", main));
            const { copies } = await import(new URL("model/sampling.mjs", main));
            const scene = new module.Scene(dataFrom(given.data), Float32Array.from(given.state));
            const { path, sampler, data: { points } } = scene;
            return [[...path.at(-1)], [...sampler.density(points, 0.8, 35)],
                copies(path.at(-1), points.subarray(0, 24))];""",
            {"data": problem.for_browser(), "state": state.tolist()},
        )
        model, (X, _) = problem.model, problem.train
        parameters, samples = model.unpack(state), np.reshape(samples, (-1, 2))
        assert np.quantile(abs(samples - problem.data.samples(model, parameters)), 0.99) < 1e-3
        assert copied == copies(samples, X).tolist()
        expected = model.network().log_density(parameters, X.T.copy(), 0.8)
        assert_allclose(np.log(density[:12]), expected, atol=2e-3)


def test_steps_act_on_the_samples_at_once_and_the_chart_follows(visit):
    page = visit(f"{LINK}&chart=vote", 60)
    expect_vote(page, run())
    before, trained = picture(page, "transformed-space"), []
    page.on(
        "request",
        lambda asked: asked.url.endswith("/train") and trained.append(asked.post_data_json),
    )
    slide(page, "Steps", "Home")
    expect_vote(page, one := run(steps=1))
    expect_frame(page, run())
    assert picture(page, "transformed-space") != before
    page.wait_for_function(
        "() => document.querySelector('#chart .trace').getAttribute('d').split('L').length > 5"
    )
    assert all(asked["until"] == asked["checkpoint"]["epoch"] for asked in trained)
    assert_allclose(epoch_chart(page)[0]["samples"][-1], (60, one["vote"]), atol=0.015)

    file = saved(page)
    button(page, "Undo").click()
    expect_vote(page, run())
    assert picture(page, "transformed-space") == before
    open_file(page, file)
    expect_vote(page, one)
    page.reload()
    expect_vote(page, one)


def test_a_sample_names_its_noise_and_the_density_is_kept_in_the_link(visit):
    page = visit(LINK, 60)
    samples = picture(page, "transformed-space")
    page.get_by_test_id("transformed-space").press("Enter")
    x, y = Problem(Settings.usual("generate")).data.noise[:, 0]
    expect(page.locator("#announcement")).to_contain_text(
        f"noise at ({x:.2f}, {y:.2f})".replace("-", "−")
    )
    button(page, "Density").click()
    assert picture(page, "transformed-space") != samples
    assert "density=1" in shared_link(page)


def test_three_presses_and_a_stroke_make_noise_into_a_drawing_and_other_tasks_stay_whole(visit):
    page = visit("dataset=spiral&epoch=0", 0)
    page.get_by_role("combobox", name="Task").select_option("generate")
    expect(button(page, "Data")).to_contain_text("spiral")
    choose(page, "Draw points")
    box = page.get_by_test_id("easel").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    drag(page, (x, y - 100), (x, y + 100))
    expect(page.get_by_test_id("epoch")).to_have_text(re.compile(r"\d{3}"))
    button(page, "Done").click()
    button(page, "Pause").click()
    [drawn] = saved(page)["runs"]
    problem = Problem(Settings(**drawn["settings"]))
    parameters = problem.model.unpack(unpack(drawn["frames"][-1]["state"]))
    across, up = np.median(abs(problem.data.samples(problem.model, parameters)), axis=0)
    assert across < 0.25 < 0.5 < up

    page.get_by_role("combobox", name="Task").select_option("classify")
    expect_epoch(page, 0)
    expect_frame(page, page_run(0))


def test_a_table_without_a_label_is_uploaded(visit):
    page = visit("task=generate&epoch=0", 0)
    choose(page, "Upload a table…")
    rows = "".join(f"{a:.3f};{b:.3f}\n" for a, b in np.random.default_rng(0).normal(size=(60, 2)))
    file = {"name": "sizes.csv", "mimeType": "text/csv", "buffer": f"width;mass\n{rows}".encode()}
    page.set_input_files("#table-file", file)
    expect(page.locator("#table-report")).to_contain_text("60 rows, with no label")
    button(page, "Use this data").click()
    expect(button(page, "Data")).to_contain_text("sizes.csv")
    expect(page.get_by_test_id("vote")).to_contain_text("%")

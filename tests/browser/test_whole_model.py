import re

import numpy as np
import pytest
from matplotlib import pyplot
from playwright.sync_api import expect

from tests.browser.actions import (
    button,
    choose,
    drag,
    expect_frame,
    expect_notice,
    from_file_menu,
    number,
    open_file,
    picture,
    saved,
)
from tests.helpers import flow_by_hand, like_the_page, page_run, unpack
from vfnn_core import make_dataset


def run_script(page):
    names = {}
    exec(page.get_by_label("Script").input_value(), names)
    assert pyplot.gcf().axes[0].get_title() == "Input space"
    pyplot.close()
    page.keyboard.press("Escape")
    return names["model"]


def expect_same_parameters(page, model):
    parts = [model.centers_, model.vectors_, model.coef_, model.intercept_]
    state = unpack(saved(page)["runs"][0]["frames"][-1]["state"])
    assert state.tobytes().startswith(b"".join(part.tobytes() for part in parts))


def test_the_copied_script_reproduces_the_run(visit, capsys):
    query = "dataset=pinwheel&classes=4&extra=1&integrator=rk4&optimizer=adam&batch=100&h=0.2"
    page = visit(f"{query}&lr=0.01&l2=0.001&before=8:0:0.03&epoch=15", epoch=15)
    button(page, "File").click()
    button(page, "Copy as Python").click()
    expect(page.locator("#python-note")).to_contain_text("trains the run")
    expect_same_parameters(page, run_script(page))
    printed = float(re.search(r"Training loss: (\S+)", capsys.readouterr().out)[1])
    assert printed == pytest.approx(number(page, "train-loss"), rel=6e-4)


def test_an_edited_run_comes_as_a_model_which_opens_again(visit, tmp_path, monkeypatch):
    page = visit("dataset=xor&epoch=200", epoch=200)
    for key in ("Enter", "ArrowUp"):
        page.get_by_test_id("vector-field").press(key)
    model_file = from_file_menu(page, "Copy as Python").read_bytes()
    (tmp_path / "vfnn-model.json").write_bytes(model_file)
    monkeypatch.chdir(tmp_path)
    expect_same_parameters(page, run_script(page))

    open_file(page, model_file)
    expect_notice(page, "A saved model holds no points")
    expect(page.get_by_test_id("test-loss")).to_be_hidden()


def test_the_lifted_view_turns_and_the_field_names_its_slice(visit):
    page = visit("dataset=circles&extra=1&epoch=100", epoch=100)
    expect_frame(page, page_run(100, dataset="circles", extra=1))
    expect(page.locator("#vector-field")).to_contain_text("slice z = 0")
    before = picture(page, "transformed-space")
    drag(page, (1000, 300), (1080, 340))
    assert picture(page, "transformed-space") != before
    assert saved(page)["display"]["turn"] == [10, 34]


def test_replay_gives_the_accuracy_under_finer_steps(visit):
    page = visit("dataset=circles&steps=1&epoch=500", epoch=500, pictures=False)
    choose(page, "Replay with finer steps")
    X, y = make_dataset("circles")
    model = like_the_page(n_steps=1).set_params(max_epochs=500).fit(X.astype("f4"), y)
    X_test, y_test = make_dataset("circles", split="test")
    for tile, steps in enumerate([1, 2, 4, 16]):
        moved = flow_by_hand(X_test, model, steps)
        accuracy = np.mean((moved @ model.coef_[0] + model.intercept_ > 0) == y_test)
        expect(page.locator("#replay small").nth(tile)).to_contain_text(f" {100 * accuracy:g}%")


def test_choosing_adam_brings_a_rate_that_suits_it(visit):
    page = visit("epoch=0", pictures=False)
    button(page, "Settings").click()
    page.get_by_label("Optimiser").select_option("adam")
    expect_notice(page, "learning rate is now 0.03")
    button(page, "Step").click()
    expect_frame(page, page_run(1, optimizer="adam", lr=0.03))

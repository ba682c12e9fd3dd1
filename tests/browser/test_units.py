"""The inside of a network: its units' pictures, and what can be set on its diagram."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from components.api.problem import Problem
from components.api.settings import Settings
from tests.browser.actions import (
    button,
    choose,
    expect_epoch,
    expect_frame,
    expect_notice,
    number,
    open_file,
    picture,
    saved,
)
from tests.browser.fingers import PHONE
from tests.helpers import page_run, unpack

ACCENT, STREAM = np.array([0x6D, 0x3F, 0xD8]), np.array([0x0B, 0x8A, 0x8F])
NETWORK = {"model": "mlp", "dataset": "circles", "width": "4,2", "features": "x,y,xy"}


def query(settings, epoch):
    return "&".join(f"{name}={value}" for name, value in settings.items()) + f"&epoch={epoch}"


def pixels(page, panel):
    data = base64.b64decode(picture(page, panel).split(",")[1])
    return np.array(Image.open(io.BytesIO(data)).convert("RGB"), float)


def activations(settings, state, points):
    model = Problem(Settings(**settings)).model
    return model.network().activations(model.unpack(unpack(state).astype(float)), points)


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_each_picture_is_numpys_activation(visit, activation):
    settings = NETWORK | {"activation": activation}
    page, problem = visit(query(settings, 40), 40), Problem(Settings(**settings))
    canvas, origin = (
        pixels(page, "vector-field"),
        page.get_by_test_id("vector-field").bounding_box(),
    )
    points = np.vstack([problem.train[0], problem.test[0]])
    middle, half = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0).max() / 2
    boxes = [unit.bounding_box() for unit in page.get_by_test_id("unit").all()]
    assert len(boxes) == 3 + 4 + 2 + 1
    state = page_run(40, **settings)["state"]
    for number_, box in enumerate(boxes[:-1]):
        left, top, side = (
            round(box[key] - origin.get(key, 0) * (key != "width")) for key in ("x", "y", "width")
        )
        along = half * (2 * (np.arange(side) + 0.5) / side - 1)
        lattice = np.stack(np.meshgrid(middle[0] + along, middle[1] - along)).reshape(2, -1)
        values = np.vstack(activations(settings, state, lattice))[number_].reshape(side, side, 1)
        share = 0.8 * abs(values) / max(1, abs(values).max())
        wanted = 255 + share * (np.where(values > 0, ACCENT, STREAM) - 255)
        errors = abs(canvas[top : top + side, left : left + side] - wanted)[3:-3, 3:-3]
        if values.any():  # a dead one is crossed out
            assert errors.max() < 14, number_
            assert errors.mean() < 4, number_


def test_dead_units_are_counted_as_numpy_does(visit):
    settings = {"model": "mlp", "activation": "relu", "layers": 5, "width": 6, "lr": 1}
    page = visit(query(settings, 60), 60)
    values = activations(
        settings, page_run(60, **settings)["state"], Problem(Settings(**settings)).train[0].T
    )
    dead = sum(int((~layer.any(axis=1)).sum()) for layer in values[1:-1])
    assert dead > 1
    expect(page.get_by_test_id("vector-field")).to_have_accessible_name(
        re.compile(f" {dead} dead units")
    )


def test_a_unit_or_a_gaussian_is_shown_large_and_the_probe_lights_the_units(visit):
    page = visit(query(NETWORK, 40) + "&b.model=vfnn", 40)
    plain, unit = picture(page, "input-space"), button(page, "Unit 2 of hidden layer 1")
    unit.hover()
    large = picture(page, "input-space")
    page.mouse.move(0, 0)
    assert picture(page, "input-space") == plain != large
    button(page, "Unit 1 of hidden layer 1").focus()
    page.keyboard.press("Tab")
    assert picture(page, "input-space") == large

    overlay = page.locator("#vector-field .view .overlay").first
    unlit = overlay.evaluate("canvas => canvas.toDataURL()")
    page.get_by_test_id("input-space").press("Enter")
    assert picture(page, "input-space") == plain
    assert overlay.evaluate("canvas => canvas.toDataURL()") != unlit

    whole = picture(page, "input-space-b")
    page.get_by_test_id("vector-field-b").press("Enter")
    assert picture(page, "input-space-b") != whole
    page.keyboard.press("Escape")
    assert picture(page, "input-space-b") == whole


def test_a_weight_is_read_set_trained_on_and_undone(visit):
    page = visit(query(NETWORK, 40), 40)
    before = page_run(40, **NETWORK)
    choose(page, "Unit 2 of hidden layer 1")
    box, state = page.get_by_label("weight from xy"), unpack(before["state"]).copy()
    assert float(box.input_value()) == pytest.approx(state[5], rel=6e-3)
    box.fill("1e9")
    box.press("Enter")
    expect_notice(page, "from −1000 to 1000")
    box.fill("-2.5")
    box.press("Enter")
    state[5] = -2.5
    choose(page, "Step")
    edited = {"epoch": 40, "state": base64.b64encode(state.tobytes()).decode()}
    expect_frame(page, page_run(41, edited, **NETWORK))
    page.reload()
    expect(page.get_by_label("weight from xy")).to_be_visible()
    box.fill("3")
    box.press("Enter")
    choose(page, "Undo")
    expect_frame(page, page_run(41, edited, **NETWORK))


def test_features_and_widths_are_switched_on_the_diagram_of_a_phone(visit):
    page = visit("model=mlp&width=3,4&epoch=0", **PHONE)
    for name in (
        "Input x²",
        "Input x",
        "Add a unit to hidden layer 2",
        "Remove a unit from hidden layer 1",
    ):
        button(page, name).evaluate("element => element.scrollIntoView({block: 'end'})")
        button(page, name).tap()
    expect(page).to_have_url(re.compile("width=2,5&features=y,xx&"))
    choose(page, "Step")
    expect_frame(page, page_run(1, model="mlp", width="2,5", features="y,xx"))
    choose(page, "Input y", "Input x²")
    expect_notice(page, "at least one input")


@pytest.mark.needs_server
@pytest.mark.parametrize(("width", "language"), [(390, "en"), (1280, "es")])
def test_nothing_moves_when_a_unit_is_pointed_at_or_the_network_is_on_its_way(
    visit, width, language
):
    def places():
        return page.locator(".panel, .views").evaluate_all(
            "all => all.map((each) => [each.offsetTop, each.offsetHeight])"
        )

    viewport = {"width": width, "height": 720}
    page = visit(f"model=mlp&epoch=0&lang={language}", viewport=viewport, pictures=False)
    caption, unit = page.locator("#input-space .caption"), page.get_by_test_id("unit").first
    expect(unit).to_be_visible()
    before, words = places(), caption.inner_text()
    unit.hover()
    expect(caption).not_to_have_text(words)
    assert places() == before
    page.route("**/api/train", lambda _: None)
    unit.click()
    expect(page.locator(".panels")).to_have_attribute("aria-busy", "true")
    assert places() == before


@pytest.mark.needs_server
def test_the_largest_network_shows_a_sample_and_can_be_saved(visit):
    page = visit("model=mlp&layers=8&width=64&optimizer=adam&lr=0.01&samples=20&epoch=30", 30)
    assert 8 * 8 < page.get_by_test_id("unit").count() < 8 * 64
    loss, file = number(page, "train-loss"), saved(page)
    choose(page, "circles")
    open_file(page, file)
    expect_epoch(page, 30)
    assert number(page, "train-loss") == loss

from playwright.sync_api import expect

from tests.browser.actions import button, choose, picture, slide

PANELS = ["input-space", "vector-field", "transformed-space"]
OVERFLOW = """() => {
    const below = document.querySelector("#how-it-works")?.offsetHeight ?? 0;
    const {scrollWidth, scrollHeight} = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - below - innerHeight];
}"""


def test_everything_fits_on_a_screen(visit):
    page = visit("epoch=0", pictures=False)
    for width, height in [(1280, 720), (2560, 1440)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERFLOW) == [0, 0]
        assert all(
            page.get_by_test_id(name).bounding_box()["height"] > 0.48 * height for name in PANELS
        )
        button(page, "Present").click()
        assert page.evaluate(OVERFLOW) == [0, 0]
        button(page, "Present").click()


def test_panels_stack_on_a_phone(visit):
    page = visit(
        "epoch=0",
        viewport={"width": 390, "height": 844},
        has_touch=True,
        is_mobile=True,
        pictures=False,
    )
    boxes = [page.get_by_test_id(name).bounding_box() for name in PANELS]
    assert all(box["width"] > 350 and box["x"] == boxes[0]["x"] for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_theme_reaches_the_canvases_and_is_remembered(visit):
    page = visit("epoch=0", color_scheme="dark")
    picture(page, "vector-field")
    corner = """canvas => {
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(canvas, -30, 0);
        return copy.getImageData(0, 0, 1, 1).data[0];
    }"""
    assert page.get_by_test_id("vector-field").evaluate(corner) < 50
    choose(page, "Theme")
    page.reload()
    picture(page, "vector-field")
    assert page.get_by_test_id("vector-field").evaluate(corner) > 240


def test_flow_time_moves_only_the_transformed_panel_and_plays_to_the_end(visit):
    page = visit("epoch=200", epoch=200)
    before = [picture(page, name) for name in PANELS]
    slide(page, "Flow time", "Home")
    assert [picture(page, name) == old for name, old in zip(PANELS, before, strict=True)] == [
        True, True, False,
    ]  # fmt: skip
    expect(page.get_by_text("at this flow time only")).to_be_hidden()
    button(page, "Run the flow").click()
    expect(page.locator("#flow-time-value")).to_have_text("1.00")
    assert picture(page, "transformed-space") == before[2]


def test_zoom_pan_reset_and_enlarge(visit):
    page = visit("epoch=50", epoch=50)
    home = picture(page, "vector-field")
    canvas = page.get_by_test_id("input-space")
    canvas.hover()
    page.mouse.wheel(0, -200)
    zoomed = picture(page, "vector-field")
    canvas.press("Shift+ArrowLeft")
    assert len({home, zoomed, picture(page, "vector-field")}) == 3
    canvas.dblclick()
    assert picture(page, "vector-field") == home

    button(page, "Enlarge vector field").click()
    assert page.get_by_test_id("vector-field").bounding_box()["width"] == 1280
    page.keyboard.press("Escape")
    assert page.get_by_test_id("vector-field").bounding_box()["width"] < 430


def test_the_lesson_shows_the_lifted_sheet_and_it_turns(visit, server):
    page = visit(url=f"{server.url}/lessons/three-views/5", reduced_motion="reduce")
    expect(button(page, "Step")).to_have_attribute("title", "Train for one epoch")
    slide(page, "Units", "ArrowRight")
    expect(page.locator("#transformed-space .caption")).to_contain_text("The points move into 3-D.")
    before = picture(page, "transformed-space")
    page.get_by_test_id("transformed-space").press("Shift+ArrowLeft")
    assert picture(page, "transformed-space") != before


def test_the_data_is_plain_where_gaussians_are_placed_by_hand(visit, server):
    page = visit(url=f"{server.url}/lessons/build-a-field/3")
    picture(page, "vector-field")
    strongest_orange = """canvas => {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.reduce((most, red, i) => i % 4 ? most : Math.max(most, red - data[i + 2]), 0);
    }"""
    assert page.get_by_test_id("vector-field").evaluate(strongest_orange) > 0.7 * (0xEC - 0x0C)


def test_the_probability_labels_lie_beyond_the_points(visit):
    page = visit("model=mlp&epoch=200", epoch=200)
    picture(page, "transformed-space")
    ink, points = page.get_by_test_id("transformed-space").evaluate(
        """canvas => {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const [ink, points] = [new Set(), new Set()];
        for (let i = 0; i < data.length; i += 4) {
            const row = Math.floor(i / 4 / canvas.width);
            if (Math.max(data[i], data[i + 2]) < 90) ink.add(row);
            if (Math.abs(data[i] - data[i + 2]) > 170) points.add(row);
        }
        return [[...ink], [...points]];
    }"""
    )
    rows_of_a_label = 8
    assert ink[rows_of_a_label - 1] < points[0] < points[-1] < ink[-rows_of_a_label]

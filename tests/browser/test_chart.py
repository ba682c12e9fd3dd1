"""The chart by epoch can be read, whatever a run does."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose, epoch_chart, slide
from tests.helpers import page_run

LABELS = """(svg) => [...svg.querySelectorAll(".ytick, .xtick")].map((label) => {
    const [{left, right, top, bottom}, whole] = [label, svg].map((e) => e.getBoundingClientRect());
    const inside = left >= whole.left && right <= whole.right && bottom <= whole.bottom;
    return {text: label.textContent, upright: label.matches(".ytick"), inside, top};
})"""


def test_the_curves_read_as_the_runs_figures_at_any_size_and_in_either_theme(visit):
    page = visit("stop=7&epoch=7", epoch=7, pictures=False)
    wanted = [(epoch, page_run(epoch)["test_loss"]) for epoch in range(8)]
    line, colours = page.locator("#chart .trace").first, set()
    for name in ("Theme", "Enlarge the chart"):
        colours.add(line.get_attribute("stroke"))
        choose(page, name)
        curves, _ = epoch_chart(page)
        assert curves["held out"] == [pytest.approx(point, rel=3e-3) for point in wanted]
    assert len(colours) == 2
    expect(page.locator("#chart .xtick")).to_have_text([str(epoch) for epoch in range(8)])
    slide(page, "Rewind", "Home")
    expect(page.locator("#chart circle").first).to_have_attribute("cx", "60")


def test_the_labels_of_a_run_that_explodes_fit_and_stand_apart(visit):
    page = visit("lr=10&l2=1&stop=12&epoch=12", epoch=12)
    expect(page.locator("#chart .ytick").last).to_contain_text("10²")
    labels = page.locator("#chart > svg").evaluate(LABELS)
    assert all(label["inside"] for label in labels)
    tops = [label["top"] for label in labels if label["upright"]]
    assert len(tops) >= 3
    assert tops[0] - tops[1] >= 11

"""Pictures that leave the page say what they show."""

from xml.etree import ElementTree

from tests.browser.actions import from_file_menu
from tests.helpers import page_run

NOTE_TEXTS = """() => {
    const {fillText} = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
        const {a, d, e, f} = this.getTransform();
        const right = e + a * (x + Math.min(this.measureText(text).width, rest[0] ?? Infinity));
        if (right <= this.canvas.width && f + d * y < this.canvas.height) written.push(text);
        fillText.call(this, text, x, y, ...rest);
    };
}"""


def test_a_picture_has_its_legend_accuracies_and_changes_and_the_chart_is_an_svg(visit):
    page = visit("l2=0.05&before=30:0:0.5&b.l2=0.1&epoch=60", epoch=60)
    page.evaluate(NOTE_TEXTS)
    from_file_menu(page, "Input space")
    written = " ".join(page.evaluate("written"))
    accuracy = f"held-out accuracy {100 * page_run(60, l2=0.1)['test_accuracy']:g}%"
    for words in ("class 1", "held out", "boundary", "λ = 0 until epoch 30", accuracy, "epoch 60"):
        assert words in written
    assert "streamline" not in written

    svg = ElementTree.parse(from_file_menu(page, "Chart as SVG")).getroot()
    assert {"Epoch", "Loss", "A training", "B held out", "A: λ = 0.05"} <= set(svg.itertext())

"""The pages in a made-up language: no word is left in the code, and no code reads English."""

import sys

from playwright.sync_api import expect

from scripts.harness import Server

# Every Latin letter becomes a Cyrillic one, apart from placeholders and formulas.
TRANSLATED = r"""
import re, runpy
from vfnn_core.words import CATALOGUE
def translate(section):
    for name, entry in section.items():
        if isinstance(entry, dict):
            translate(entry)
        else:
            turn = lambda found: found[1] or chr(0x430 + ord(found[0].lower()) - ord("a"))
            section[name] = re.sub(r"(\{\{.*?\}\}|\$.*?\$)|[A-Za-z]", turn, entry)
translate(CATALOGUE)
runpy.run_path("app.py", run_name="__main__")
"""
PAINTED = """
window.painted = new Set();
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    painted.add(text);
    fillText.call(this, text, ...rest);
};"""
ENGLISH = """(authored) => {
    const texts = [...painted, document.title];
    for (const element of document.querySelectorAll("body *")) {
        if (element.closest(`script, style, textarea, math, cite, ${authored}`)) continue;
        for (const name of ["title", "aria-label", "aria-description", "placeholder"])
            texts.push(element.getAttribute(name));
        for (const side of ["::before", "::after"])
            texts.push(getComputedStyle(element, side).content.match(/"(.*)"/)?.[1]);
        for (const node of element.childNodes) texts.push(node.nodeValue);
    }
    return [...new Set(texts)].filter((text) => /[a-z]{3}/i.test(text ?? ""));
}"""


def test_every_word_on_the_pages_comes_from_the_catalogue(browser):
    with Server([sys.executable, "-u", "-c", TRANSLATED]) as server, browser.new_page() as page:
        page.emulate_media(reduced_motion="reduce")
        page.add_init_script(PAINTED)

        def english(authored="template"):
            return page.evaluate(ENGLISH, authored)

        def visit(path, ready):
            page.goto(server.url + path)
            page.wait_for_selector(ready)

        runs = "samples=20&flip=0.1&knots=2&l1=0.001&b.model=mlp&stop=3&epoch=3&overlay=curl&λ=1"
        visit(f"/?{runs}", ".progress[aria-busy=false]")
        page.click("[data-action=final-test]")
        page.click("[data-action=side][value=a]")
        page.click("[aria-controls=settings]")
        page.click("[data-action=gallery]")
        assert english() == []
        page.keyboard.press("Escape")
        for study in ("sweep", "variance", "replay"):
            page.dispatch_event(f"[data-action={study}]", "click")
            expect(page.locator(f"#{study} canvas").first).to_be_visible()
            if study != "replay":
                expect(page.locator(f"#{study} .text-button:visible")).to_have_count(2)
            assert english() == []
            page.keyboard.press("Escape")
        for command in ("png-all", "svg-chart"):
            with page.expect_download():
                page.dispatch_event(f"[data-action={command}]", "click")
        page.dispatch_event("[data-action=upload]", "click")
        table = {"name": "т", "mimeType": "text/csv", "buffer": b"1,2,a\n?,3,b\n4,5,a\n3,3,b\n"}
        page.set_input_files("#table-file", table)
        page.wait_for_selector("#table-report .problem")
        assert english("#table-preview, #table-choices option, #table-report li") == []

        visit("/lessons/backpropagation/2", ".story")
        lesson = ".prose, #step h2, .exercise .options, #step-list, .title .label, #tasks button"
        left = english(f"{lesson}, #graph :is(.node small, .story)")
        assert left == [page.title()]

        visit("/lab", "#lab-chart .main-svg")
        assert english() == []

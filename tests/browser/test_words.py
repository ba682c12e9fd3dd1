"""The pages in each language. In a made-up one, no word is left in the code."""

import json
import re

import pytest
from playwright.sync_api import expect

from scripts.harness import Server, wait_for_epoch
from tests.browser.actions import button, edit, expect_notice, expect_run
from tests.core import workbooks
from vfnn_core.words import CATALOGUE

LESSON = """title = "Mía"
summary = "Una."
lang = "es-MX"
steps = [{title = "Uno", text = "Hola", panels = []}]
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
        if (element.closest(`script, style, textarea, math, ${authored}`)) continue;
        if (element.closest("[lang]").lang !== "ru") continue;
        for (const name of ["title", "aria-label", "aria-description", "placeholder"])
            texts.push(element.getAttribute(name));
        for (const side of ["::before", "::after"])
            texts.push(getComputedStyle(element, side).content.match(/"(.*)"/)?.[1]);
        for (const node of element.childNodes) texts.push(node.nodeValue);
    }
    return [...new Set(texts)].filter((text) => /[a-z]{3}/i.test(text ?? ""));
}"""


def made_up(section):
    """Every Latin letter becomes a Cyrillic one, apart from placeholders and formulas."""
    if isinstance(section, dict):
        return {name: made_up(entry) for name, entry in section.items()}

    def turn(found):
        return found[1] or chr(0x430 + ord(found[0].lower()) - ord("a"))

    return re.sub(r"(\{\{.*?\}\}|\$.*?\$)|[A-Za-z]", turn, section)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "ru.json").write_text(json.dumps(made_up(CATALOGUE)))
    (folder / "mine.toml").write_text(LESSON, "utf-8")
    with Server(VFNN_LANGUAGES=str(folder), VFNN_LESSONS=str(folder)) as running:
        yield running


def switch(page, code):
    page.click("[aria-controls=language-sheet]")
    page.click(f"#language-sheet [value={code}]")
    expect(page.locator("html.ready")).to_have_attribute("lang", code)


def test_the_link_comes_first_then_the_menu_the_lesson_and_the_browser(visit, server):
    page = visit(url="about:blank", epoch=None, locale="pt-BR", pictures=False)

    def language(path):
        page.goto(server.url + path)
        return page.locator("html.ready").get_attribute("lang")

    assert (language("/lessons/mine"), language("/lessons?lang=xx")) == ("es", "pt")
    expect(page.locator(".contents h3").first).to_have_attribute("lang", "en")
    assert language("/lessons/mine?lang=zh-CN") == "zh"
    page.get_by_role("link", name="课程", exact=True).click()
    expect(page.locator(".contents h2").first).to_contain_text("感知机")
    expect(page).to_have_title("向量场神经网络")
    switch(page, "en")
    assert (language("/lessons/mine"), language("/lessons?lang=zh")) == ("en", "zh")


def test_the_menu_keeps_the_run_and_the_server_answers_in_the_language(visit, server):
    page, bodies = visit(url="about:blank", epoch=None, locale="en", reduced_motion="reduce"), []
    page.on("response", lambda reply: "/api/page" in reply.url and bodies.append(reply))
    page.goto(f"{server.url}/?epoch=7&lang=en")
    wait_for_epoch(page, 7)
    loss = edit(page)
    assert "Tasa de aprendizaje" not in bodies[-1].text()
    expect(page.locator("#language-sheet [value=es]")).to_contain_text("translated by an AI model")
    switch(page, "es")
    expect_run(page, 7, loss)
    assert "Learning rate" not in bodies[-1].text()
    expect(page.locator("#class-legend")).to_contain_text("clase 0")
    expect(page.locator("#how-it-works h2")).to_have_text("Cómo funciona")
    expect(page).to_have_url(re.compile("edit=.*&lang=es$"))

    # A workbook is read by another process.
    page.dispatch_event("[data-action=upload]", "click")
    rows = [["a", "b", "c", "kind"], *([n * n % 11, n * n % 7, 1, "xy"[n % 2]] for n in range(30))]
    content = workbooks.saved(workbooks.workbook(rows))
    page.set_input_files("#table-file", {"name": "a.xlsx", "mimeType": "x/x", "buffer": content})
    expect(page.locator("#table-report")).to_contain_text("parecen mostrar mejor las clases")
    page.goto(f"{server.url}/?epoch=0&steps=0")
    expect_notice(page, "El enlace tiene steps=0, pero steps debe ser un número entero")
    expect(button(page, "Galería")).to_be_visible()


def test_every_word_on_the_pages_comes_from_the_catalogue(browser, server):
    with browser.new_page(locale="ru") as page:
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
        left = english("#step-list, #graph :is(.node small, .story)")
        assert left == [page.title()]

        visit("/lab", "#lab-chart .main-svg")
        assert english() == []

"""A teacher's own lesson, done as homework and marked."""

import csv
import json
import shutil

import pytest
from playwright.sync_api import expect

from components.cli import main
from scripts.harness import ROOT, Server, wait_for_epoch
from tests.browser.actions import button, choose, expect_epoch, open_file, show_solution, slide
from tests.browser.test_lessons import set_control

COURSE = ROOT / "tests" / "samples" / "course"
WRITTEN = '=1+1, "learning" by heart\n<b>λ</b>'
LATE = """title = "Late"
summary = "Its goal is met on the way to its epoch."
[[steps]]
title = "One"
text = "Look."
link = "epoch=400"
challenge = { task = "Rewind.", goal = ["epoch < 100"] }
"""
LONG_TEXT = f"[On](/lessons/folding/2) [Data](a.csv)\n\n$${'x + ' * 13}b$$" + "\n\nMore." * 30
LONG = f"title = 'A'\nsummary = 'B'\n[[steps]]\ntitle = 'C'\nstill = true\ntext = '''{LONG_TEXT}'''"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = shutil.copytree(COURSE, tmp_path_factory.mktemp("course"), dirs_exist_ok=True)
    for name, text in {"late.toml": LATE, "mine.toml": LONG, "a.csv": "1,2"}.items():
        (folder / name).write_text(text)
    with Server(VFNN_LESSONS=str(folder), VFNN_PREFIX="ml") as running:
        yield running


@pytest.fixture
def home(server):
    return f"{server.url}/ml"


def hand_in(page, name):
    button(page, "Hand in").click()
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as download:
        button(page, "Download").click()
    page.keyboard.press("Escape")
    return download.value.path().read_bytes()


def do_the_lesson(page):
    expect(page.locator(".lesson main")).to_be_hidden()
    expect(page.locator("#step td")).to_have_text(["0", "ragged"])
    expect(page.get_by_alt_text("A curve")).to_have_js_property("naturalWidth", 300)
    first, second = (each.bounding_box() for each in page.locator("mo:text-is('=')").all())
    assert abs(first["x"] - second["x"]) < 1 < second["y"] - first["y"]
    expect(page.locator("[notation=box]")).to_have_css("border-top-style", "solid")
    button(page, "Hint").click()
    expect(page.locator(".hints")).to_have_text("Think of new points.")
    page.get_by_label("Your answer", exact=True).fill(WRITTEN)
    page.keyboard.press("ArrowRight")  # it moves the caret, and does not turn the page

    button(page, "Next").click()
    expect(page.locator("#sweep")).to_be_hidden()
    button(page, "None").click()
    button(page, "Some").click()
    expect(page.locator(".exercise")).to_contain_text("Your first answer, “None”")
    expect(page.locator("#sweep-strip .done")).to_have_count(9)
    button(page, "Next").click()
    expect(page.get_by_role("img", name="12 boundaries")).to_be_visible()

    button(page, "Next").click()
    status = page.locator("#challenge-status")
    button(page, "Step").click()
    expect_epoch(page, 1)
    set_control(page, "l2", 0.2)
    expect(status).to_have_text("✓ Solved")
    button(page, "Next").click()
    expect(page.locator("#class-legend")).to_contain_text("finch")
    show_solution(page)
    expect(status).to_have_text("Solved with the solution")


def mark(content, folder):
    (folder / "answers.json").write_bytes(content)
    main(["grade", str(folder), "--lessons", str(COURSE), "--out", str(folder / "marks.csv")])
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row["всё/1 written answer"] == f"'{WRITTEN}"
    assert (row["всё/1 hints"], row["всё/2 first answer"]) == ("1", "None")
    assert (row["всё/4 challenge"], row["всё/4 run"]) == ("solved", "epoch 200, l2=0.2")
    assert row["всё/5 challenge"] == "solved with the solution"
    assert (row["всё points"], row["всё out of"]) == ("1", "3")


def test_it_is_done_handed_in_marked_and_opened_elsewhere(visit, home, tmp_path):
    page = visit(url=f"{home}/lessons/всё", epoch=None, reduced_motion="reduce", charts=False)
    do_the_lesson(page)
    content = hand_in(page, "A student")
    assert len(content) < 5000
    mark(content, tmp_path)

    page.get_by_role("link", name="Open in the playground").click()
    expect(page.locator(".datasets .value")).to_contain_text("birds.csv")
    page.goto(f"{home}/lessons")
    expect(page.locator(".contents .done:visible")).to_have_text(
        "3 of 4 exercises done, 1 more with the solution"
    )

    other = visit(url=f"{home}/lessons/всё/1", epoch=None, failing_requests=True, pictures=False)
    box, said = other.get_by_label("Your answer", exact=True), other.locator("#hand-in-status")
    box.fill("Mine")
    button(other, "Hand in").click()
    for wrong, why in [
        (content[:-9], "incomplete"),
        (json.loads(content) | {"lesson": "neuron", "steps": {}}, "the lesson “neuron”"),
    ]:
        open_file(other, wrong)
        expect(said).to_contain_text(why)
    open_file(other, content)
    expect(box).to_have_value(WRITTEN)
    button(other, "Undo").click()
    expect(box).to_have_value("Mine")
    button(other, "Undo").click()
    button(other, "4. The gap").click()
    button(other, "Show that run").click()
    wait_for_epoch(other, 200)
    expect(other.locator("#challenge-status")).to_have_text("✓ Solved")
    other.reload()
    again, before = json.loads(hand_in(other, "A student")), json.loads(content)
    assert again["sitting"] == before["sitting"]
    mark(json.dumps(again).encode(), tmp_path)

    button(other, "Hand in").click()
    choose(other, "Clear my answers", "Remove them")
    expect(other.locator("#challenge-status")).to_have_text("Not solved yet")
    expect_epoch(other, 0)


def test_answers_are_shared_by_tabs_and_outlive_a_full_storage(visit, home):
    url = f"{home}/lessons/всё"
    page = visit(url=url, epoch=None, locale="en")
    with page.expect_popup() as popup:
        page.evaluate("open(location.href)")
    popup.value.get_by_label("Your answer", exact=True).fill("From the other tab")
    expect(page.get_by_label("Your answer", exact=True)).to_have_value("From the other tab")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.get_by_label("Your answer", exact=True).fill("Unkept")
    expect(page.locator("#unkept")).to_contain_text("Hand in before you leave")
    assert b"Unkept" in hand_in(page, "A student")


def test_links_keep_to_the_prefix_and_nothing_is_out_of_sight_unannounced(visit, home):
    page = visit(url=f"{home}/lessons/mine", pictures=False)
    expect(page.get_by_role("link", name="On", exact=True)).to_have_attribute(
        "href", f"{home}/lessons/folding/2"
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="Data").click()
    assert download.value.path().read_text() == "1,2"
    formula, step = page.locator("#step .block"), page.locator("#step")
    assert formula.evaluate("(e) => e.style.fontSize && e.scrollWidth <= e.clientWidth")
    expect(step).to_have_class("continues")
    step.press("End")
    expect(step).not_to_have_class("continues")


def test_epochs_on_the_way_can_be_seen_but_solve_no_challenge(visit, home):
    page, held = visit(url="about:blank", epoch=None, pictures=False), []

    def stop_early(route):
        asked = route.request.post_data_json
        if asked.get("checkpoint") and not held:
            return held.append(route)
        return route.continue_(post_data=asked if held else asked | {"until": 30})

    page.route("**/api/train", stop_early)
    page.goto(f"{home}/lessons/late", wait_until="domcontentloaded")
    expect_epoch(page, 30)
    expect(page.locator(".panels")).to_have_attribute("aria-busy", "true")
    for part in ("#input-space .view", "#chart"):
        expect(page.locator(part).first).to_have_css("opacity", "1")
    expect(page.locator("#challenge-status")).not_to_contain_text("Solved")
    held[0].continue_()
    expect_epoch(page, 400)
    expect(page.locator("#challenge-status")).to_have_text("Not solved yet")
    slide(page, "Rewind", "Home")
    expect(page.locator("#challenge-status")).to_have_text("✓ Solved")


def test_it_is_handed_in_from_a_sandbox_that_forbids_forms(browser, home, tmp_path):
    flags, lesson = "allow-scripts allow-same-origin allow-downloads", "lessons/neuron?embed=1"
    course = tmp_path / "course.html"
    attributes = f'width=1100 height=650 sandbox="{flags}" src="{home}/{lesson}"'
    course.write_text(f"<iframe {attributes}></iframe>")
    with browser.new_page(reduced_motion="reduce") as page:
        page.goto(course.as_uri(), wait_until="domcontentloaded")
        frame = page.frame_locator("iframe")
        expect(frame.locator("#step h2")).to_be_visible()
        expect(frame.locator("#forgetful")).to_contain_text("may forget your answers")
        button(frame, "Hand in").click()
        expect(frame.locator("#risk")).to_contain_text("inside another site’s page")
        button(frame, "Download").click()
        expect(frame.get_by_label("Your name")).to_be_focused()
        frame.get_by_label("Your name").fill("Student A")
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        assert json.loads(download.value.path().read_bytes())["name"] == "Student A"


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("", "Your answers stay in this browser, and nothing is sent. Download"),
        ("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer'})", "seven days"),
        ("Object.defineProperty(window, 'localStorage', {get() { throw 0; }})", "does not store"),
    ],
    ids=["kept", "Safari", "no storage"],
)
def test_hand_in_says_before_any_answer_how_long_answers_last(visit, home, script, words):
    page = visit(url="about:blank", epoch=None, locale="en", pictures=False)
    page.add_init_script(script)
    page.goto(f"{home}/lessons/всё")
    choose(page, "Hand in")
    expect(page.locator("#hand-in")).to_contain_text(words)
    expect(page.locator("#forgetful")).to_have_count(int("localStorage" in script))
    expect(page.locator("#tasks")).not_to_contain_text("point")


def test_clearing_asks_first_and_its_undo_is_not_left_for_the_next_student(visit, home):
    page = visit(url=f"{home}/lessons/всё", epoch=None, pictures=False)
    box = page.get_by_label("Your answer", exact=True)
    box.fill("Mine")
    choose(page, "Hand in")
    button(page, "Clear my answers").dblclick()
    expect(box).to_have_value("Mine")
    button(page, "Remove them").click()
    expect(box).to_have_value("")
    choose(page, "Undo")
    expect(box).to_have_value("Mine")
    choose(page, "Clear my answers", "Remove them", "Close", "Hand in")
    expect(button(page, "Undo")).to_have_count(0)


def test_a_solution_is_shown_only_after_a_warning_and_never_becomes_the_students_own(visit, home):
    page = visit(url=f"{home}/lessons/всё/5", locale="en", pictures=False)
    status = page.locator("#challenge-status")
    choose(page, "Show a solution")
    expect(page.locator(".exercise")).to_contain_text("you get no mark")
    choose(page, "Cancel", "Show a solution", "Show it")
    expect(status).to_have_text("Solved with the solution")
    with page.expect_popup() as popup:
        page.evaluate("open(location.href.replace(/5$/, 1))")
    choose(popup.value, "Hand in", "Clear my answers", "Remove them")
    for _ in range(2):
        expect_epoch(page, 0)
        expect(status).to_have_text("Not solved yet")
        page.reload()


def test_answers_given_while_a_file_is_read_are_kept(visit, home):
    page, held = visit(url=f"{home}/lessons/всё/2", epoch=None, charts=False), []
    choose(page, "Some")
    content = hand_in(page, "A student")
    choose(page, "Hand in", "Clear my answers", "Remove them")
    page.route("**/api/homework", lambda route: held.append(route))
    open_file(page, content)
    choose(page, "Close", "Back")
    page.get_by_label("Your answer", exact=True).fill("Meanwhile")
    page.unroute_all()
    choose(page, "Hand in")
    expect(page.locator("#tasks .done")).to_have_count(2)

"""A lesson's package, on a platform that scorm-again stands in for."""

import base64
import csv
import json
import random
import re
import shutil
import zipfile
import zlib
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from threading import Thread
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from components.cli import main
from components.export import recordings
from scripts.harness import ROOT
from tests.browser.actions import button, choose, lacking

STAND_IN = ROOT / "node_modules/scorm-again/dist/scorm12.min.js"
QUIZ = """title = "Quiz & <co>"
summary = "It shows no run."
[[steps]]
title = "Words"
text = "See [the last page](/lessons/quiz/3), or [another lesson](/lessons/neuron)."
panels = []
write = { question = "Why?", points = 0.5 }
[[steps]]
title = "Choice"
text = "Choose."
panels = []
predict = { question = "Is it?", options = ["No", "Yes"], answer = "Yes", because = "", points = 2 }
[[steps]]
title = "Last"
text = "Choose again."
panels = []
predict = { question = "Now?", options = ["Up", "Down"], answer = "Up", because = "." }
"""
RUNS = """title = "Runs"
summary = "It trains."
link = "dataset=moons&samples=40&epoch=0&stop=20"
[[steps]]
title = "Own"
text = "Step."
challenge = { task = "Train.", goal = ["epoch >= 1"], solution = "epoch=2", points = 4 }
[[steps]]
title = "Helped"
text = "Look."
challenge = { task = "Train.", goal = ["epoch >= 9"], solution = "epoch=9", points = 2 }
predict = { question = "Which?", options = ["No", "Yes"], answer = "Yes", because = "." }
"""
# As Moodle does, it sends only what has changed since its last commit, even if that one failed.
# With `refusing = "unseen"`, it also says that all is well, as Moodle does when offline.
PLAYER = """<!DOCTYPE html><link rel="icon" href="data:,"><script src="/scorm12.js"></script>
<body style="margin: 0"><script>
const [record, lesson] = [RECORD, LESSON];
const api = window.API = new Scorm12API({ logLevel: 5 });
api.loadFromJSON(structuredClone(record));
Object.assign(window, { record, refusing: false, faults: [] });
const [set, commit, sent, waiting] = [api.LMSSetValue, api.LMSCommit, {}, {}];
api.LMSSetValue = (element, value) => {
    const fits = value.length <= (element === "cmi.suspend_data" ? 4096 : 255);
    const reply = fits ? set.call(api, element, value) : "false";
    if (reply === "true") waiting[element] = value;
    else faults.push([element, value]);
    return reply;
};
api.LMSCommit = () => {
    for (const [element, value] of Object.entries(waiting)) {
        const path = element.split(".").slice(1), name = path.pop();
        if (sent[element] !== value && !refusing)
            path.reduce((part, key) => (part[key] ??= {}), record)[name] = value;
        sent[element] = value;
    }
    return refusing === true ? "false" : commit.call(api, "");
};
document.write(`<iframe style="width: 99vw; height: 98vh" src="/files/${lesson}/index.html?a=1">`);
</script>"""


class Host(BaseHTTPRequestHandler):
    """It serves files by their exact names alone."""

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        content = self.server.files.get(path)
        if content is None:
            self.server.missed.append(path)
        self.send_response(404 if content is None else 200)
        self.send_header("Content-Type", guess_type(path)[0] or "application/octet-stream")
        self.send_header("Cache-Control", "max-age=600" if "/files/" in path else "no-store")
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    (shutil.which("npm") and STAND_IN.exists()) or lacking("Install Node.js, and run npm ci.")
    folder, files = tmp_path_factory.mktemp("lessons"), {"/scorm12.js": STAND_IN.read_bytes()}
    for name, text in {"quiz": QUIZ, "runs": RUNS}.items():
        (lesson := folder / f"{name}.toml").write_text(text)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(recordings, "SECONDS", 1)
            main(["export", "--scorm", str(lesson), str(folder / f"{name}.zip")])
        with zipfile.ZipFile(folder / f"{name}.zip") as archive:
            files |= {f"/files/{name}/{path}": archive.read(path) for path in archive.namelist()}
    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        server.files, server.missed, server.folder = files, [], folder
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class Visit:
    """One launch of a lesson."""

    def __init__(self, page):
        self.page, self.frame = page, page.frame_locator("iframe")
        self.box = self.frame.get_by_label("Your answer", exact=True)
        self.notice = self.frame.locator("#platform")

    def expect(self, element, value):
        read = "([path, value]) => path.split('.').reduce((at, key) => at?.[key], record) === value"
        self.page.wait_for_function(read, arg=[element, value])

    def leave(self):
        """Returns what the platform has stored."""
        self.page.evaluate("document.querySelector('iframe').remove()")
        assert self.page.evaluate("[API.isTerminated(), faults]") == [True, []]
        return self.page.evaluate("record")


def record_of(student, **core):
    return {"core": {"student_id": student, "student_name": f"{student}, A", **core}}


@pytest.fixture
def device(browser, host):
    """Makes a browser with storage of its own, as a function that launches a lesson in it."""
    errors = []

    def new():
        page = stack.enter_context(browser.new_page(reduced_motion="reduce", locale="en"))
        page.on("pageerror", lambda error: errors.append(error.stack))

        def launch(record, lesson="quiz", script=""):
            stored = {name: part for name, part in record.items() if name != "interactions"}
            player = PLAYER.replace("LESSON", repr(lesson)).replace("RECORD", json.dumps(stored))
            player = player.replace("document.write", f"{script}; document.write")
            host.files["/player.html"] = player.encode()
            page.goto(f"{host.url}/player.html")
            expect((visit := Visit(page)).frame.locator("html.ready #step h2")).to_be_visible()
            return visit

        return SimpleNamespace(launch=launch, page=page)

    with ExitStack() as stack:
        yield new
    assert (errors, host.missed) == ([], [])


def responses(record):
    return {each["id"]: each.get("student_response") for each in record["interactions"].values()}


def graded(visit, host, folder):
    """The row that ``vfnn grade`` gives the file that a student can download if saving fails."""
    visit.page.evaluate("refusing = true")
    choose(visit.frame, "Back", "Download my answers…")
    with visit.page.expect_download() as download:
        button(visit.frame, "Download").click()
    download.value.save_as(folder / "in" / "answers.json")
    out = folder / "marks.csv"
    main(["grade", str(folder / "in"), "--lessons", str(host.folder), "--out", str(out)])
    (row,) = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    return row


def test_the_mark_and_the_answers_reach_the_platform_and_another_device(device, host, tmp_path):
    lab, home = device(), device()
    visit = lab.launch(record_of("ana"))
    visit.expect("core.lesson_status", "incomplete")
    expect(visit.frame.locator(".exercise h3")).to_contain_text("0.5 points")
    expect(visit.frame.get_by_role("link")).to_have_text(["the last page"])
    visit.frame.get_by_role("link").click()
    choose(visit.frame, "Down", "Up", "Back", "Yes")
    visit.expect("core.score.raw", "57.1429")
    choose(visit.frame, "Back")
    visit.box.fill("=λ, 学习\nmore")
    visit.expect("core.lesson_status", "completed")
    visit.box.press_sequentially(" words")
    choose(visit.frame, "Next", "My answers")
    expect(visit.frame.locator("#hand-in")).to_contain_text("Everything is saved")
    expect(visit.frame.locator("#course-mark")).to_contain_text("2.5 of 3.5 points")
    ana = visit.leave()
    assert (ana["core"]["exit"], ana["core"]["score"]["raw"]) == ("suspend", "71.4286")
    assert responses(ana) == {
        "page-3-predict": "Down",
        "page-2-predict": "Yes",
        "page-1-write": "'=λ, 学习 more words",
    }

    visit = lab.launch(record_of("ben"))
    expect(visit.box).to_have_value("")
    expect(visit.notice).to_be_empty()
    assert "score" not in visit.leave()["core"]

    visit = home.launch(ana)
    expect(visit.frame.locator("#step")).to_contain_text("Correct.")
    row = graded(visit, host, tmp_path)
    assert (row["name"], row["quiz points"], row["quiz out of"]) == ("ana, A", "2.5", "3.5")
    expect(visit.box).to_have_value("=λ, 学习\nmore words")

    # The teacher grants a new attempt.
    visit = lab.launch(record_of("ana"))
    expect(visit.box).to_have_value("")
    choose(visit.frame, "Use them again")
    visit.expect("core.score.raw", "71.4286")


def test_the_mark_returns_to_nothing_with_the_last_answer(device):
    visit = device().launch(record_of("ana"))
    visit.box.fill("x")
    visit.expect("core.score.raw", "14.2857")
    visit.box.fill("")
    visit.expect("core.score.raw", "0")
    assert not any(responses(visit.leave()).values())


def test_a_mark_goes_with_a_replaced_question_but_not_with_a_record_that_was_dropped(device):
    kept = json.dumps({"slots": [], "steps": {"replaced": {"predict": "Yes"}}}).encode()
    record = record_of("ben", score={"raw": "50"})
    data = f"vfnn1.1.2.{base64.b64encode(zlib.compress(kept)).decode()}"
    device().launch(record | {"suspend_data": data}).expect("core.score.raw", "0")

    for _ in range(2):
        visit = device().launch(record)
        choose(visit.frame, "My answers")
        expect(visit.frame.locator("#hand-in")).to_contain_text("Everything is saved")
        record = visit.leave()
        assert record["core"]["score"]["raw"] == "50"


def test_another_language_keeps_the_session_and_the_page(device):
    visit = device().launch(record_of("ana"))
    choose(visit.frame, "Next", "Language and theme")
    visit.frame.locator("[value=pt]").click()
    expect(visit.frame.locator(".exercise h3")).to_have_text("Preveja · 2 pontos")
    choose(visit.frame, "Yes")
    visit.expect("core.score.raw", "57.1429")
    visit.leave()


def test_challenges_count_as_for_vfnn_grade_and_their_runs_travel(device, host, tmp_path):
    visit = device().launch(record_of("ana"), "runs")
    expect(visit.frame.get_by_test_id("train-loss")).not_to_be_empty()
    choose(visit.frame, "Step")
    expect(visit.frame.locator("#challenge-status")).to_have_text("✓ Solved", timeout=60_000)
    choose(visit.frame, "Next", "Yes", "Show a solution", "Show it")
    visit.expect("core.lesson_status", "completed")
    record = visit.leave()
    assert responses(record)["page-2-challenge"] == "solved with the solution, epoch 9"
    row = graded(device().launch(record, "runs"), host, tmp_path)
    assert (row["runs/1 challenge"], row["runs points"], row["runs out of"]) == ("solved", "5", "7")
    assert float(record["core"]["score"]["raw"]) == pytest.approx(500 / 7, abs=1e-4)


def test_an_unsaved_solution_of_ones_own_outlives_a_look_at_the_solution_elsewhere(device):
    lab = device()
    visit = lab.launch(record_of("ana"), "runs")
    choose(visit.frame, "Next", "No")
    visit.expect("core.score.raw", "0")
    visit.page.evaluate("refusing = true")
    choose(visit.frame, "Back")
    expect(visit.frame.get_by_test_id("train-loss")).not_to_be_empty()
    choose(visit.frame, "Step")
    expect(visit.frame.locator("#challenge-status")).to_have_text("✓ Solved")
    record = visit.leave()
    visit = device().launch(record | {"core": record["core"] | {"lesson_location": "1"}}, "runs")
    choose(visit.frame, "Show a solution", "Show it")
    visit.expect("interactions.0.student_response", "solved with the solution, epoch 2")
    choose(visit.frame, "My answers")
    expect(visit.frame.locator("#tasks li")).to_contain_text(["0 of 4", "0 of 1", "· 2 points"])
    lab.launch(visit.leave(), "runs").expect("core.score.raw", "57.1429")


def test_what_the_platform_refuses_is_told_kept_and_sent_again(device):
    lab, home = device(), device()
    visit = lab.launch(record_of("ana"), script="refusing = true")
    expect(visit.notice).to_contain_text("did not save")
    visit.box.fill("First")
    choose(visit.frame, "Next", "Yes")
    assert visit.leave() == record_of("ana")

    visit = lab.launch(record_of("ana"), script="refusing = true")
    expect(visit.box).to_have_value("First")
    expect(visit.notice).to_contain_text("did not save")
    visit.page.evaluate("refusing = false")
    choose(visit.frame, "Try again")
    expect(visit.notice).to_be_empty()
    record = visit.page.evaluate("record")
    assert (record["core"]["score"]["raw"], record["core"]["exit"]) == ("71.4286", "suspend")
    assert [*responses(record).values()][:2] == ["First", "Yes"]

    # Both devices go on from there, and only one is heard.
    visit.page.evaluate("() => { API.LMSCommit = () => { throw new Error('offline'); }; }")
    visit.box.fill("In the lab")
    choose(visit.frame, "Next", "Next", "Up")
    expect(visit.notice).to_contain_text("did not save")
    visit = home.launch(record)
    visit.box.fill("At home")
    choose(visit.frame, "Next", "Next", "Down")
    visit.expect("core.lesson_status", "completed")
    visit = lab.launch(visit.leave())
    expect(visit.frame.locator("#step")).to_contain_text("That is not correct")
    choose(visit.frame, "Back", "Back")
    expect(visit.box).to_have_value("At home\n\nIn the lab")


def test_a_save_that_the_network_loses_is_noticed_though_the_platform_says_yes(device):
    visit = device().launch(record_of("ana"))
    visit.page.evaluate("refusing = 'unseen'")
    visit.page.context.set_offline(True)
    choose(visit.frame, "Next", "Yes")
    expect(visit.notice).to_contain_text("did not save")
    visit.page.evaluate("refusing = false")
    visit.page.context.set_offline(False)
    expect(visit.notice).to_be_empty()
    assert visit.leave()["core"]["score"]["raw"] == "57.1429"


def test_answers_that_outgrow_the_room_keep_their_mark_and_their_text(device):
    lab, home = device(), device()
    long = "".join(random.Random(0).choices("abcdefghijklmnopqrstuvwxyz学习😀", k=9000))
    visit = lab.launch(record_of("ana"))
    visit.box.fill(long)
    choose(visit.frame, "Next", "Yes", "Back")
    expect(visit.notice).to_contain_text("no room for all of your work on page 1")
    visit.expect("core.score.raw", "71.4286")
    record = visit.leave()
    assert "".join(text for name, text in responses(record).items() if "write" in name) == long

    visit = home.launch(record)
    expect(visit.box).to_have_value(re.compile(rf"^{long[:3000]}.* \[…\]$"))
    expect(visit.notice).to_contain_text("no room")
    choose(visit.frame, "Next", "Next", "Up", "Back", "Back")
    visit.expect("core.score.raw", "100")
    record = visit.leave()
    assert {text for name, text in responses(record).items() if "write" in name} == {None}
    visit = lab.launch(record)
    expect(visit.box).to_have_value(long)
    visit.box.fill("Short")
    expect(visit.notice).to_be_empty()


def test_without_a_record_that_it_can_use_it_says_so_and_overwrites_nothing(device, host):
    lab = device()
    damaged = record_of("ana", score={"raw": "80"}) | {"suspend_data": "vfnn1.a.b.eJyr"}
    visit = lab.launch(damaged)
    choose(visit.frame, "Next", "No")
    expect(visit.notice).to_contain_text("cannot be read")
    assert visit.leave() == damaged

    visit = lab.launch(record_of("ben"), script="api.LMSInitialize = () => 'false'")
    expect(visit.notice).to_contain_text("did not accept the connection")
    visit = lab.launch(record_of("ben", credit="no-credit"))
    expect(visit.notice).to_contain_text("for review")
    lab.page.goto(f"{host.url}/files/quiz/index.html")
    expect(lab.page.locator("#platform")).to_contain_text("not connected")

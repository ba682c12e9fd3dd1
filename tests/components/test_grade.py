"""``vfnn grade``, on a file that a browser handed in and on changed copies of it."""

import csv
import io
import json
import os
import re
import shutil
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.api.homework import Solved, read_homework
from components.cli import main
from components.lessons import collecting, marking
from components.lessons.collecting import Entry, collect
from components.lessons.conditions import parse_condition
from components.lessons.loading import load_lessons, read_folder
from components.lessons.measures import keyframes
from components.lessons.steps import opened
from components.lessons.students import students
from scripts.harness import ROOT
from tests.components.damage import spoiled
from tests.helpers import page_run
from vfnn_core.documents import FileError

COURSE = ROOT / "tests" / "samples" / "course"
SAMPLE = (COURSE.parent / "hand-in-1.json").read_text("utf-8")
LESSON = read_folder(COURSE).lessons["всё"]
WORDS, SWEEP, _, GAP, BIRDS = LESSON.steps


def student(name="A", **changes):
    return json.loads(SAMPLE) | {"name": name, "sitting": name} | changes


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, each in files.items():
            archive.writestr(name, each if isinstance(each, bytes) else json.dumps(each))
    return content.getvalue()


@pytest.fixture
def grade(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, lessons=COURSE):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        main(["grade", "class.zip", "--lessons", str(lessons)])
        said = capsys.readouterr().out
        with (tmp_path / said.split("Wrote ")[1].split(",")[0]).open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file)), said

    return run


def test_format_1_is_marked_and_the_class_is_summed_up(grade):
    right = student("B")
    right["steps"][SWEEP.id]["predict"] = "Some"
    rows, said = grade({"a.json": student(), "b.json": right})
    assert [(row["name"], row["всё points"]) for row in rows] == [("A", "1"), ("B", "2")]
    assert "Page 2, “A sweep”, prediction: 1 of 2 did not get it right (1 chose “None”)." in said
    assert said.index("Page 5") < said.index("Page 2")
    assert "Page 4" not in said
    assert "Wrote grades-2.csv" in grade({"a.json": student()})[1]


def test_no_file_stops_the_rest(grade):
    faults = {
        "cut.json": (SAMPLE.encode()[:99], "incomplete"),
        "run.json": ((COURSE.parent / "run-1.json").read_bytes(), "it is a saved run"),
        "essay\x1b.pdf": (b"%PDF\xff", "not JSON"),
        "huge.json": (b" " * 30_000_000, "too large"),
        "deep.json": (b"[" * 50_000, "not JSON"),
        "broken.zip": (b"PK", "cannot be read"),
        "nameless.json": (student(name=None), "damaged"),
        "newer.json": (student(format_version=99), "newer version"),
        "other.json": (student(steps={"x": {}}), "another version of the lesson"),
        "foreign.json": (student(lesson="x", steps={}), "unknown lesson"),
        "twice.json": (student(" a ", sitting="A"), "a duplicate of A_1_file/a.json"),
        "old.json": (
            student(saved="2001-01-01T00:00Z", steps={key: {} for key in student()["steps"]}),
            "an earlier version of",
        ),
    }
    good = {
        "A_1_file/a.json": student(),
        "B.zip": zipped({"b.json": student("=cmd|B"), "__MACOSX/._b.json": b"x"}),
        "namesake.json": student(sitting="another"),
    }
    rows, said = grade(good | {name: content for name, (content, _) in faults.items()})
    assert [row["name"] for row in rows] == ["'=cmd|B", "A", "A"]
    left_out = dict(
        line.split(" was left out: ") for line in said.split("\n") if "left out" in line
    )
    assert len(left_out) == len(faults)
    for name, (_, why) in faults.items():
        assert why in left_out[name.replace("\x1b", r"\x1b")]
    assert "namesake.json has the same name" in said


@pytest.mark.parametrize(
    "layout",
    [
        "A_1/x A_1/y | A_2/x A_2/y",
        "A_1/y | A_2/x A_2/y",
        "A_1/x | A_2/y",
        "all/A_1.zip/x | all/A_2.zip/y",
        "A_1/one/x A_1/two/y | A_2/x",
        "x y | Bx By",
        "week1/x week2/y | week1/Bx week2/By",
        "week1/A_1/x week2/A_7/y | week1/B_2/Bx week2/B_8/By",
        "week1/A/x week1/A/y | week1/A2/y | week1/B/Bx",
        "am/x am/y | pm/x pm/y | am/Bx | pm/Cy",
        "week1/1x | week1/2x | week2/y | week1/Bx week2/By",
        "1x | 2x | 1y",
    ],
)
def test_namesakes_never_get_each_others_marks(layout):
    """Bars divide the rows. A file ends in its lesson, and is A's unless B or C stands before."""
    homework, entries = read_homework(SAMPLE.encode()), []
    for file in layout.replace("|", "").split():
        who = {"name": "B" if file[-2:-1] == "B" else "C" if file[-2:-1] == "C" else "A"}
        entries.append(Entry(file, homework.model_copy(update=who | {"sitting": file}), file[-1]))
    for order in (entries, entries[::-1]):
        found = [sorted(entry.file for entry in each) for each in students(order)[0]]
        assert sorted(found) == sorted(sorted(row.split()) for row in layout.split("|"))


METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


@pytest.fixture
def collected(tmp_path):
    """The names and the notes from a zip, after checking the memory that it took."""

    def run(content):
        (path := tmp_path / "class.zip").write_bytes(content)
        tracemalloc.start()
        try:
            entries, notes, _ = collect(path, {"всё": LESSON})
            assert tracemalloc.get_traced_memory()[1] < 6_000_000
        finally:
            tracemalloc.stop()
        return [entry.homework.name for entry in entries], notes

    return run


@pytest.mark.parametrize("method", METHODS)
def test_every_compression_is_read_at_both_depths(collected, method):
    files = {"a.json": student(), "b.zip": zipped({"b.json": student("B")}, method)}
    assert collected(zipped(files, method)) == (["A", "B"], [])


def test_a_video_beside_the_homework_does_no_harm(collected):
    own = zipped({"film.mp4": os.urandom(21_000_000), "a.json": student()}, zipfile.ZIP_STORED)
    names, (note,) = collected(zipped({"A.zip": own}, zipfile.ZIP_STORED))
    assert (names, note[:28]) == (["A"], "A.zip/film.mp4 was left out:")


@pytest.mark.parametrize("method", METHODS[1:])
def test_a_bomb_is_not_unpacked_whatever_size_it_claims(collected, monkeypatch, method):
    monkeypatch.setattr(collecting, "INNER_ZIP", (1000, 3_000_000))
    honest = zipped({"bomb.json": b"{" * 8_000_000}, method)
    lying = honest.replace(struct.pack("<I", 8_000_000), struct.pack("<I", 2000))
    for bomb, why in ((honest, "too large"), (lying, "damaged|Bad CRC")):
        for content, expected in ((bomb, []), (zipped({"b.zip": bomb, "a": student()}), ["A"])):
            names, (note,) = collected(content)
            assert names == expected
            assert re.search(why, note)
    refusal = "bombs.zip was left out: it unpacks to more than 3 MB."
    assert collected(honest.replace(b"bomb.json", b"bombs.zip")) == ([], [refusal])


def test_a_zip_past_a_limit_gets_one_note_and_harms_no_other(collected, monkeypatch):
    monkeypatch.setattr(collecting, "INNER_ZIP", (10, 3_000_000))
    files = {
        "a.json": student(),
        "many.zip": zipped({"b.json": student("B")} | dict.fromkeys("0123456789", b"")),
        "long.zip": zipped(dict.fromkeys(map(str, range(20_000)), b""), zipfile.ZIP_STORED),
        "large.zip": zipped(dict.fromkeys("0123", b"{" + b" " * 999_999)),
        "deep.zip": zipped({"c.zip": zipped({"c.json": student("C")})}),
    }
    assert collected(content := zipped(files)) == (
        ["A"],
        [
            "many.zip was left out: it holds more than 10 files.",
            "long.zip was left out: it holds more than 10 files.",
            "large.zip was left out: it unpacks to more than 3 MB.",
            "deep.zip/c.zip was left out: it is a zip inside two other zips. Unpack it first.",
        ],
    )
    monkeypatch.setattr(collecting, "OUTER_ZIP", (8, 10**9))
    assert collected(content) == ([], ["class.zip was left out: it holds more than 8 files."])


def test_files_that_share_their_bytes_are_refused(collected):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("a.json", SAMPLE)
        archive.filelist *= 50
    assert "overlap" in collected(content.getvalue())[1][0]


def test_notes_are_few_and_the_likeliest_homework_comes_first(grade):
    receipts = {f"{number}.txt": b"Received" for number in range(300)}
    _, said = grade(receipts | {"a.json": student(), "z.json": b"{"})
    assert said.startswith("z.json was left out")
    assert (said.count("left out"), "201 more files" in said) == (100, True)


def test_a_lesson_may_be_reworded_but_not_ask_something_else(grade, tmp_path):
    folder = shutil.copytree(COURSE, tmp_path / "course")
    text = (old := folder / "20-всё.toml").read_text("utf-8")
    old.unlink()
    reworded = text.replace("Raise λ.", "Slide.").replace("Compare.", "Look.")
    (folder / "new.toml").write_text(reworded, "utf-8", newline="\r\n")
    assert grade({"a.json": student()}, folder)[0][0]["new points"] == "1"
    (folder / "new.toml").write_text(text.replace("< 0.01", "< 0.02"), "utf-8")
    with pytest.raises(SystemExit, match="no homework"):
        grade({"a.json": student()}, folder)


def test_points_weigh_the_marks_and_leave_the_version_alone(grade, tmp_path):
    folder = shutil.copytree(COURSE, tmp_path / "course")
    text = (path := folder / "20-всё.toml").read_text("utf-8")
    text = text.replace('answer = "Some"', 'answer = "Some", points = 3')
    text = text.replace("question = ", "points = 0.25, question = ", 1)
    path.write_text(
        'lang = "ru"\n' + re.sub(r"(?m)^goal = .*< 0.01", r"points = 0.5\n\g<0>", text), "utf-8"
    )
    right, silent = student("B"), student("C")
    right["steps"][SWEEP.id]["predict"] = "Some"
    silent["steps"][WORDS.id]["write"] = " "
    rows, _ = grade({"a.json": student(), "b.json": right, "c.json": silent}, folder)
    assert [row["всё points"] for row in rows] == ["0.75", "3.75", "0.5"]
    assert {row["всё out of"] for row in rows} == {"4.75"}


def test_ids_let_a_lesson_change_what_it_asks(grade, tmp_path, capsys):
    folder = shutil.copytree(COURSE, tmp_path / "course")
    main(["lessons", "ids", str(folder)])
    ids = dict(re.findall(r"page (\d): (id = .*)", capsys.readouterr().out))
    start, *steps = (path := folder / "20-всё.toml").read_text("utf-8").split("[[steps]]")
    text = start + "".join(f"[[steps]]\n{ids.get(str(n), '')}{s}" for n, s in enumerate(steps, 1))
    right = student()
    right["steps"][SWEEP.id]["predict"] = "Some"
    text = text.replace('"Some"', '"A few"').replace("< 0.01", "< -9")
    path.write_text(text, "utf-8")
    assert grade({"a.json": right}, folder)[0][0]["всё points"] == "0"
    text = text.replace('answer = "A few"', 'answer = "A few", earlier = { Some = "A few" }')
    text = re.sub(r"(?m)^goal = .*< -9.*", r"\g<0>\nearlier = [{ goal = ['epoch >= 200'] }]", text)
    path.write_text(text, "utf-8")
    assert grade({"a.json": right}, folder)[0][0]["всё points"] == "2"


def test_the_first_releases_hand_ins_get_the_marks_that_it_gave(tmp_path):
    """A browser did each of its lessons, and its own ``vfnn grade`` wrote the marks."""
    main(["grade", str(COURSE.parent / "hand-ins-1"), "--out", str(tmp_path / "marks.csv")])
    now, then = (
        list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        for path in (tmp_path / "marks.csv", COURSE.parent / "hand-ins-1-marks.csv")
    )
    assert now == then


def test_each_of_the_first_releases_options_is_still_right_or_wrong():
    then = json.loads((COURSE.parent / "hand-ins-1-options.json").read_text("utf-8"))
    now = {s.id: s.predict for lesson in load_lessons().lessons.values() for s in lesson.steps}
    for key, options in then.items():
        for option, right in options.items():
            assert now[key].option(option) in now[key].options
            assert (now[key].option(option) == now[key].answer) == right


def solved(step, settings=None, **changes):
    challenge = student()["steps"][step.id]["challenge"] | changes
    for run in challenge["runs"]:
        run["settings"] |= settings or {}
    return Solved.model_validate(challenge)


def test_a_tick_is_not_trusted(monkeypatch):
    def doubt(step, claimed):
        return marking.doubt(LESSON, step, claimed)

    assert doubt(GAP, solved(GAP)) == doubt(BIRDS, solved(BIRDS)) == ""
    assert "“epoch >= 200” is false" in doubt(GAP, solved(GAP, epoch=199))
    untouched = opened(LESSON, GAP)["runs"]
    assert "train_loss < 0.01” is false" in doubt(GAP, solved(GAP, runs=untouched))
    assert "it changes flip" in doubt(GAP, solved(GAP, {"flip": 0}))
    assert "0 runs" in doubt(GAP, solved(GAP, runs=[]))
    own = solved(BIRDS).runs[0].settings.own
    assert "data differs" in doubt(
        BIRDS, solved(BIRDS, {"own": own.replace(points=2 * own.points)})
    )
    monkeypatch.setattr(marking, "SECONDS", 0)
    assert "takes more than" in doubt(GAP, solved(GAP))


def test_a_graphs_challenge_is_worked_out_again():
    lesson = load_lessons().lessons["backpropagation"]
    (step,) = (step for step in lesson.steps if step.challenge)
    first, last = (Solved(when="", helped=False, epoch=n, runs=[]) for n in (0, step.graph.updates))
    assert "is false" in marking.doubt(lesson, step, first)
    assert marking.doubt(lesson, step, last) == ""


def test_another_processor_may_get_there_a_little_sooner():
    (run,) = solved(BIRDS).runs
    losses = [frame["train_loss"] for frame in keyframes(run, 130, every=1)]
    for epoch, passes in ((103, True), (130, False)):
        goal = [parse_condition(f"train_loss <= {losses[epoch]}")]
        step = BIRDS.model_copy(
            update={"challenge": BIRDS.challenge.model_copy(update={"goal": goal})}
        )
        assert (marking.doubt(LESSON, step, solved(BIRDS, epoch=100)) == "") == passes


def test_changes_in_mid_run_are_trained_as_the_page_does():
    (run,) = solved(GAP).runs
    settings = run.settings.model_dump()
    first = page_run(1, **settings)
    assert keyframes(run, 1)[-1]["state"] == first["state"]
    assert keyframes(run, 9)[-1]["field_size"] < page_run(9, **settings)["field_size"]


@given(st.data())
def test_any_file_that_is_read_can_be_marked(data):
    document = student()
    document["steps"][GAP.id]["challenge"]["epoch"] = 2
    document["steps"][GAP.id] = spoiled(data, document["steps"][GAP.id])
    try:
        claimed = read_homework(json.dumps(document).encode()).steps[GAP.id].challenge
    except FileError:
        return
    if claimed and claimed.epoch < 200:
        assert marking.doubt(LESSON, GAP, claimed)
        assert marking.in_words(LESSON, GAP, claimed)

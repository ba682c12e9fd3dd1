"""A teacher's own files: what they can hold, their faults, and ``vfnn lessons check``."""

import json
import re
import shutil
from functools import partial
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from math_core import LatexToMathML
from plotly.utils import PlotlyJSONEncoder

from components.application import create_app
from components.cli import main
from components.lessons import limits
from components.lessons.conditions import parse_condition
from components.lessons.loading import load_lessons, read_folder
from components.lessons.macros import expanded
from components.lessons.pages import lesson_pages
from components.lessons.prose import flaws_in, to_html
from scripts.harness import ROOT

COURSE = ROOT / "tests" / "samples" / "course"
GOOD = 'title = "Mine"\nsummary = "A test."\n[[steps]]\ntitle = "One"\ntext = "Look."\n'
FIELD = "field = { centers = [[0, 0]], vectors = [[1, 0]], w = [0, 1], b = 0 }\n"
CHALLENGE = '[steps.challenge]\ntask = "Go."\ngoal = ["{}"]\n'
PREDICTION = (
    GOOD + '[steps.predict]\nquestion = "?"\noptions = ["A", "B"]\nanswer = "A"\nbecause = "So."\n'
)
BY_HAND = GOOD + 'link = "dataset=sin&gaussians=1&steps=1&epoch=0"\nstill = true\n'
PAUSED = GOOD + 'link = "samples=20&epoch=0"\n'


def saying(text):
    return GOOD.replace('"Look."', f"'''{text}'''")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (GOOD + "link = \n", "line 6"),
        (GOOD.replace("summary", "sumary"), "summary"),
        (GOOD + "hints = " + "[" * 600 + "]" * 600, "nested too deeply"),
        (GOOD + "a." * 20_000 + "a = 1", "a key has more than 10 parts"),
        (GOOD + "[" + '\'#\' . "\\"".' * 6 + "a]", "a key has more than 10 parts"),
        (GOOD + "a = 1." + "1" * 250_000, "250,000 characters of keys and numbers"),
        (saying("a " * 25_001), "has more than 50,000 characters"),
        (GOOD + 'link = "l2=5"', "page 1: The link has l2=5, but l2 must be 0 or a number"),
        (GOOD + 'controls = ["gausians"]', "page 1, controls"),
        (GOOD + 'control = ["l2"]', "page 1, control: no such key"),
        (GOOD + 'controls = "l2"', "must be a list"),
        (GOOD + 'controls = ["l2", "l3"]', "controls no. 2"),
        (GOOD.replace("Look.", r"$\lambda$"), "needs ''' quotes"),
        (GOOD + FIELD, "must have 16 centers"),
        (GOOD + FIELD + 'link = "gaussians=1&dataset=spiral3"', "two classes"),
        (GOOD + FIELD + 'controls = ["gaussians"]', "cannot have the control gaussians"),
        (GOOD + CHALLENGE.format("acuracy > 0.9"), "“acuracy” is not a measure"),
        (GOOD + CHALLENGE.format("test_loss - b.test_loss < 1"), "“b.test_loss” is not a measure"),
        (GOOD + CHALLENGE.format("variance < 1"), "“variance” is not a measure"),
        (GOOD + CHALLENGE.format("test_loss is low"), "one of < <= > >="),
        (GOOD + "panels = []\n" + CHALLENGE.format("epoch > 1"), "needs the run’s panels"),
        (GOOD + 'id = "My step"', "page 1, id: must be 1 to 60"),
        (GOOD + 'id = "a"\n[[steps]]\nid = "a"\ntitle = "B"\ntext = "C"', "has the id “a” too"),
        (PREDICTION + 'earlier = { A = "B" }', "“A”, which is still an option"),
        (PREDICTION + 'earlier = { C = "D" }', "“D”, which is not one of the options"),
        (GOOD + CHALLENGE.format("l2 > 0") + 'earlier = [{ goal = ["x > 0"] }]', "“x” is not a"),
        (PREDICTION + "points = -1", "page 1, predict.points"),
        (PREDICTION + "points = true", "page 1, predict.points"),
        (PREDICTION + "points = nan", "page 1, predict.points"),
        ('lang = "Spanish"\n' + GOOD, "lang: must be a language’s code"),
        (GOOD + 'sweep = "l2"\nvariance = true', "both sweep and variance"),
        (GOOD + 'sweep = "degree"', "shows nothing with model=vfnn"),
        (GOOD + 'table = "none.csv"', "no file “none.csv”"),
        (GOOD + 'table = "../none.csv"', "outside the lesson’s folder"),
        (GOOD + 'table = "bad.toml"', "page 1, table: bad.toml: "),
    ],
    ids=lambda text: text[-30:],
)
def test_a_malformed_lesson_is_named_and_the_others_load(tmp_path, text, fault):
    (tmp_path / "bad.toml").write_text(text, "utf-8")
    (tmp_path / "08-My Lesson.toml").write_text(GOOD, "utf-8-sig", newline="\r\n")
    index = load_lessons(tmp_path)
    assert list(index.lessons) == [*load_lessons("").lessons, "my-lesson"]
    (said,) = index.faults
    assert "bad.toml was left out" in said
    assert fault in said
    assert "default" not in said


def test_points_and_language_reach_the_browser(tmp_path):
    text = 'lang = "PT-BR"\n' + PREDICTION + "points = 2.5\n" + CHALLENGE.format("epoch > 1")
    (tmp_path / "mine.toml").write_text(text + '[steps.write]\nquestion = "Why?"', "utf-8")
    page = lesson_pages("/", read_folder(tmp_path))["lessons/mine"]
    sent = json.dumps(page, cls=PlotlyJSONEncoder).replace("\\", "").replace(" ", "")
    assert '"lang":"pt-BR"' in sent
    points = re.findall(r'"kind":"(\w+)"[^}]*"points":([\d.]+)', sent)
    assert points == [("predict", "2.5"), ("challenge", "1"), ("write", "0")]


def test_every_file_gets_an_address_of_its_own(tmp_path):
    for name in ("урок", "поле", "01-intro", "02-intro", "a b", "a-b", "._a-b"):
        (tmp_path / f"{name}.toml").write_text(GOOD.replace("Mine", name), "utf-8")
    index = read_folder(tmp_path)
    assert {address: lesson.title for address, lesson in index.lessons.items()} == {
        "01-intro": "01-intro",
        "intro": "02-intro",
        "a-b-2": "a b",
        "a-b": "a-b",
        "поле": "поле",
        "урок": "урок",
    }
    assert [fault.split(" is at ")[0] for fault in index.faults] == [
        "01-intro.toml",
        "a b.toml",
    ]


def test_a_saved_edit_shows_at_the_next_reload_and_so_does_its_error(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("VFNN_LESSONS", str(tmp_path))
    client = create_app().server.test_client()
    for text, status, shown in [
        (GOOD, 200, "Look."),
        (GOOD + 'link = "l2=5"', 404, "The link has l2=5"),
        (saying("![](dot.svg)"), 200, "has no file"),
    ]:
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        assert client.get("/lessons/mine/1").status_code == status
        assert shown in client.get("/api/page?path=lessons/mine/1").text
    assert caplog.text.count("l2=5") == 1
    (tmp_path / "dot.svg").write_text("<svg/>")
    assert "PHN2Zy8+" in client.get("/api/page?path=lessons/mine").text


@pytest.mark.parametrize(
    "name", ["../secret.png", "%2e%2e/secret.png", "link.png", "{}/secret.png"]
)
def test_an_image_comes_only_from_the_lessons_folder(tmp_path, name):
    (folder := tmp_path / "lessons").mkdir()
    (tmp_path / "secret.png").write_bytes(b"secret")
    (folder / "link.png").symlink_to(tmp_path / "secret.png")
    (folder / "mine.toml").write_text(saying(f"![]({name.format(tmp_path)})"), "utf-8")
    index = read_folder(folder)
    assert "<img" not in index.lessons["mine"].steps[0].text
    assert re.fullmatch("mine.toml, page 1: .* is outside the lesson’s folder.", *index.faults)


def test_a_link_to_a_file_holds_it_and_keeps_to_the_folder(tmp_path):
    (tmp_path / "a b.csv").write_text("1,2")
    links = "[a](<a b.csv>) [b](none.pdf) [c](../x.csv) [d](https://example.org/x.pdf) [e](../2)"
    (tmp_path / "mine.toml").write_text(saying(links))
    index = read_folder(tmp_path)
    assert 'base64,MSwy" download="a b.csv"' in index.lessons["mine"].steps[0].text
    assert [re.search("no file|outside", each)[0] for each in index.faults] == [
        "no file",
        "outside",
    ]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("|a|\n|-|\n|$\\lambda |v|$|", "is not closed"),
        ("![A plot](my plot.png)", "between < and >"),
        (r"$$\begin{aligned} a \\ b$$", r"has no \end{aligned}"),
    ],
)
def test_an_ordinary_slip_gets_advice(text, advice):
    [flaw] = flaws_in(to_html(text))
    assert advice in flaw


def test_prose_has_mathml_and_lets_no_markup_through():
    html = to_html(r"<script>x</script> [a](javascript:b) $\frac{1}{N} < \text{<img src=x>}$ $<a{$")
    assert "<mfrac>" in html
    assert not any(markup in html for markup in ("<script", "<img", "<a", "href="))


def test_a_stop_stays_with_its_formula():
    assert "</math>.</span> So" in to_html("It is $x$. So")


@pytest.mark.parametrize(
    ("latex", "rows"),
    [
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", ["a=b", "=c"]),
        (r"\begin{split} a &= b \\ &= c \end{split}", ["a=b", "=c"]),
        (r"\mathbf{Wx} \\ \boldsymbol{\mu} \pmb{x}", ["𝐖𝐱", "𝝁𝒙"]),
        (r"\substack{i \\ j}", ["i", "j"]),
        (r"\mbox{a} \tag{7}", ["a(7)"]),
    ],
)
def test_a_formula_keeps_its_lines_and_letters(latex, rows):
    tree = ElementTree.fromstring(to_html(f"$${latex}$$"))
    assert ["".join(row.itertext()) for row in tree.iter("mtr")] == rows


@pytest.mark.parametrize(
    "text",
    [r"$\fraction{1}$", r"$\frac{a}$", "$a & b$", r"\[ \frac{1}{2} \]", "$\frac12$", "$\rho$"],
)
def test_mathematics_that_cannot_be_shown_is_reported(text):
    assert len(flaws_in(to_html(text))) == 1


@pytest.mark.parametrize(
    "latex",
    [
        "{" * 20_000 + "x" + "}" * 20_000,
        "{" * 9000,
        r"\hat" * 2000 + " x",
        r"\def\a{" + "{" * 99 + r"\a" + "}" * 99 + r"}\a",
        r"\let\b\def \b\a#1{#1#1#1#1}" + r"\a{" * 30 + "x" + "}" * 30,
    ],
    ids=lambda latex: latex[:12],
)
def test_a_formula_that_would_crash_the_converter_is_reported(latex):
    (flaw,) = flaws_in(to_html(f"${latex}$"))
    assert re.search("has more than|too long", flaw)


@pytest.mark.parametrize(
    "latex",
    [
        r"\newcommand{\pd}[2]{\frac{\partial #1}{\partial #2}} \pd{L}{w} + \pd \alpha x",
        r"\def\n#1{\|#1\|} \gdef\s#1#2{#1^{#2}#1} \s{\n{v}}2 \text{ if } x % \def",
        r"\global\let\old=\alpha \renewcommand\alpha{\old x} \alpha y \let\b\alpha \b",
        r"\providecommand{\e}{} \begin{matrix} a\e \\def \end{matrix}",
    ],
)
def test_defined_commands_mean_what_they_do_to_the_converter(latex):
    convert = partial(LatexToMathML().convert_with_local_state, displaystyle=True)
    assert convert(expanded(latex)) == convert(latex)
    assert not re.search(r"command|#|\\let", expanded(latex))


def test_dots_in_texts_and_inline_images_count_against_no_limit(tmp_path):
    image = f"data:image/png;base64,{'A' * 300_000}"
    (tmp_path / "mine.toml").write_text(saying(f"it's {'a.' * 20} ![]({image})") + "#" + ".a" * 20)
    assert f'src="{image}"' in read_folder(tmp_path).lessons["mine"].steps[0].text


@pytest.mark.parametrize(
    ("text", "limit", "value", "why"),
    [
        ("![](a.png)" * 11, "MOST_INCLUDED_BYTES", 10_000, "add up to more than"),
        ("[a] " * 11 + "\n\n[a]: /" + "x" * 1000, "MOST_INCLUDED_BYTES", 10_000, "add up to more"),
        ("![" * 20_000, "SECONDS", 0.01, "reading it takes more than"),
    ],
    ids=["images", "references", "time"],
)
def test_a_lesson_that_costs_too_much_is_left_out(tmp_path, monkeypatch, text, limit, value, why):
    monkeypatch.setattr(limits, limit, value)
    (tmp_path / "a.png").write_bytes(bytes(1000))
    (tmp_path / "mine.toml").write_text(saying(text))
    assert why in read_folder(tmp_path).left_out["mine"]


TERMS = st.sampled_from(["a", "b", "0.5", "2", ".25", "1e-3"])
SUMS = st.builds(
    lambda first, rest: first + "".join(map("".join, rest)),
    TERMS | TERMS.map("-".__add__),
    st.lists(st.tuples(st.sampled_from(["-", " - ", "+", " + "]), TERMS), max_size=3),
)


@given(SUMS, st.sampled_from(["<", " <= ", ">", ">= "]), SUMS, st.floats(-2, 2))
def test_a_condition_means_what_it_does_in_python(left, comparison, right, a):
    text, measures = left + comparison + right, {"a": a, "b": 0.5}
    assert parse_condition(text).holds(measures) == eval(text, measures)


def test_the_guides_example_and_the_sample_are_sound(tmp_path, capsys):
    guide = (ROOT / "docs" / "writing-lessons.md").read_text("utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)
    shutil.copytree(COURSE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "20-rings.toml").write_text(example, "utf-8")
    main(["lessons", "check", str(tmp_path)])
    assert "no errors in 20-rings.toml, 20-всё.toml" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (saying(r"$\nope$"), "cannot be shown"),
        (saying("[a](/lessons/nothing)"), "leads to no lesson"),
        (saying("[a](/lessons/neuron/9) [b](/lessons/mine/1)"), "That lesson has 5"),
        (saying("[a](/?l2=5)"), "l2 must be"),
        (
            PAUSED
            + 'controls = ["l2"]\n'
            + CHALLENGE.format("epoch > 3")
            + 'solution = "l2=1&epoch=9"',
            "solved by playing or rewinding alone",
        ),
        (
            BY_HAND
            + FIELD
            + CHALLENGE.format("train_accuracy > 0.75")
            + FIELD.replace("[[0, 0]], vectors = [[1, 0]]", "[[1.1, 0.7]], vectors = [[0, -1.4]]"),
            "dragging the line alone",
        ),
        (
            BY_HAND
            + FIELD.replace("[1, 0]", "[9, 0]")
            + 'controls = ["steps"]\n'
            + CHALLENGE.format("folded <= 0")
            + 'solution = "steps=16"',
            "dragging the gaussians alone",
        ),
        (PAUSED + 'claims = [{holds = ["epoch > 3"]}]', "“epoch > 3” is false (epoch is 0)"),
        (f'seeds = 10\n{PAUSED}claims = [{{holds = ["seed < 7"]}}]', "fails on 3 of 10 seeds"),
        (PAUSED + 'claims = [{holds = ["folded < 1"], link = "model=mlp"}]', "is undefined"),
        (PAUSED + 'claims = [{holds = ["epoch < 1"], link = "l2=5"}]', "cannot be checked"),
        (GOOD + 'link = "stop=9"\n' + CHALLENGE.format("epoch > 3"), "solved by waiting"),
        (PAUSED + CHALLENGE.format("epoch > 3"), "has no solution"),
        (PAUSED + CHALLENGE.format("epoch > 3") + 'solution = "epoch=2"', "not solved by its"),
        (
            PAUSED + CHALLENGE.format("l2 > 0") + 'solution = "l2=1"',
            "not among the page’s controls",
        ),
    ],
    ids=lambda text: text[-30:],
)
def test_the_check_names_the_file_the_step_and_the_fault(tmp_path, capsys, text, fault):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(SystemExit, match="1 error"):
        main(["lessons", "check", str(tmp_path)])
    said = capsys.readouterr().out
    assert said.startswith("mine.toml, page 1: ")
    assert fault in said


def test_four_seeds_in_five_are_enough(tmp_path, capsys):
    text = f'seeds = 10\n{PAUSED}claims = [{{holds = ["seed < 8"]}}]'
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    main(["lessons", "check", str(tmp_path)])
    assert "no errors" in capsys.readouterr().out

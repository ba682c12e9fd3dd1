"""``vfnn grade --gradebook``. A sheet is written once, with "«before|after»" for each new mark."""

import codecs
import csv
import io
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.cli import main
from components.lessons.editing import Sheet, decoded
from components.lessons.senders import sent
from components.sheets import to_csv
from tests.components.test_grade import COURSE, SWEEP, WORDS, student, zipped

QUESTION = """[[steps]]
id = "{}"
title = "Q"
text = "Q"
panels = []
predict = {{ question = "?", options = ["Yes", "No"], answer = "Yes", because = ".", points = {} }}
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Online text","Last modified (grade)"
"Participant 7","José Núñez",j@example.org,Submitted,«|6.67»,10.00,Yes,"Two
lines, ""quoted"".",-
"Participant 17","Ana Silva",a@example.org,Submitted,«|10»,10.00,Yes,,-
"Participant 8","Ana Silva",b@example.org,"No submission",,10.00,Yes,,-
"""
SPANISH = """\
Identificador,"Nombre completo","Número de ID",Departamento,Estado,Calificación,\
"Calificación máxima","Se puede cambiar","Última modificación (calificación)"
Participante7,"José Núñez",,12,Enviado,«|"6,67"»,"10,00",Sí,-
Participante17,"Ana Silva",5,12,Enviado,"10,00","10,00",Sí,-
Participante8,"Ana Silva",6,12,"Sin entrega",,"10,00",Sí,-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes (1),Quiz (2) (901),Current Score (2027)
,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,(read only)
"Núñez, José",7,17,jn,A,,«|6.67»,50.00
"Silva, Ana",17,007,as,A,,«0.00|10»,
"Silva, Ana",8,7,as2,A,,,
"Student, Test",9,,4c2f9d,A,,,
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 10 Score] |1",\
"Quiz_1 [Total Pts: 10 Score] |664617","Section [Total Pts: 0 Text] |3"
"Núñez","José","j_silva","007","",«"Needs Grading"|"6.67"»,"A"
"Silva","Ana","Silva","","",«""|"10"»,"A"
"Silva","Ana","ana","","","","B"
"""
DAY = "2027-01-05-09-00-00"
NAMES = {
    MOODLE: ("José Núñez_7_assignsubmission_file/a.json", "Ana Silva_17_assignsubmission_file_a"),
    CANVAS: ("núñezjosé_LATE_7_17_8_9_a.json", "silvaana_17_55_a.json"),
    BLACKBOARD: (f"Quiz_1_j_silva_attempt_{DAY}_a.json", f"Quiz_1_silva_attempt_{DAY}_a.json"),
}
NAMES[SPANISH] = NAMES[MOODLE]


def work(points, name="Ana Silva", lesson="quiz", **more):
    """Its two questions have 1 and 2 points."""
    steps = {f"{lesson}-{n}": {"predict": "Yes" if points & n else "No"} for n in (1, 2)}
    return student(name, lesson=lesson, steps=steps, sitting=f"{name} {points}") | more


def pair(sheet):
    return dict(zip(NAMES[sheet], (work(2), work(3)), strict=True))


def before(sheet):
    return re.sub(r"«(.*?)\|.*?»", r"\1", sheet)


def after(sheet):
    return re.sub(r"«.*?\|(.*?)»", r"\1", sheet)


def table():
    with Path("grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def grade(tmp_path, capsys, monkeypatch):
    """Checks every byte of the sheet and of its copy, and returns what was said."""
    monkeypatch.chdir(tmp_path)
    for name in ("quiz", "other"):
        steps = "".join(QUESTION.format(f"{name}-{n}", n) for n in (1, 2))
        Path(f"{name}.toml").write_text(f'title = "T"\nsummary = "S"\n{steps}')

    def run(files, sheet=None, *more, encoding="utf-8", lessons="."):
        Path("class.zip").write_bytes(zipped(files))
        Path("s-marked.csv").unlink(missing_ok=True)
        Path("grades.csv").unlink(missing_ok=True)
        if sheet is not None:
            Path("s.csv").write_bytes(before(sheet).encode(encoding))
            more = ("--gradebook", "s.csv", *more)
        main(["grade", "class.zip", "--lessons", str(lessons), *more])
        if sheet is not None:
            assert Path("s.csv").read_bytes() == before(sheet).encode(encoding)
            assert Path("s-marked.csv").read_bytes() == after(sheet).encode(encoding)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("sheet", NAMES, ids=["Moodle", "Canvas", "Blackboard", "Spanish"])
def test_only_the_marks_change(grade, sheet):
    for start, end, encoding in [
        ("", "\n", "utf-8"),
        ("\ufeff", "\r\n", "utf-8"),
        ("\ufeff", "\r\n", "utf-16-le"),
        ("\ufeff", "\r", "utf-16-be"),
        ("", "\r\n\r\n", "cp1252"),
    ]:
        text = start + sheet.replace("\n", end)
        said = grade(pair(sheet), text.removesuffix("\r"), encoding=encoding)
        assert re.search(r"Sent nothing \(1\).*\n  .*Ana.*\n\n", said)
        assert "has marks for 2 of 3 students. The 3 points of quiz are scaled to 10." in said
        assert "right sheet" not in said


@pytest.mark.parametrize(
    ("platform", "sheet"),
    [
        (CANVAS, "Student;ID;Section;Q (1)\nPoints Possible;;;1.000,00\nA, B;7.0;A;«|666,67»\n"),
        (
            CANVAS,
            'LastName,FirstName,ID,Section,Q (1)\nPoints Possible,,,,"5,00"\nA,B,7,A«|,"3,33"»',
        ),
        (BLACKBOARD, "Username\tQ [Total Pts: 1,000] |1\nj_silva\t«|666.67»\n"),
        (BLACKBOARD, "Username\tQ [Total Pts: 6.666] |1\nsilva\t«|6.66»\nj_silva\t«|4.44»\n"),
        (
            BLACKBOARD,
            "Apellidos\tNombre\tUsuario\tQ [Puntos totales: 2,5 Puntuación] |1\n"
            "A\tB\tj_silva\t«|1,67»\n",
        ),
        (MOODLE, "标识符,状态,成绩,最高成绩,可以更改,最后修改\n参与者7,已提交,«|66.67»,100,是,-\n"),
    ],
    ids=range(6),
)
def test_other_separators_languages_and_maximums(grade, platform, sheet):
    grade(pair(platform), sheet)


@pytest.mark.parametrize(
    ("head", "row", "file"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n",
            "Participant {id},Ana Silva,Submitted,{mark},30.00,-\n",
            "Ana Silva_{id}_assignsubmission_file/a.json",
        ),
        (
            "Student,ID,Section,Q (1)\nPoints Possible,,,30.00\n",
            '"Silva, Ana",{id},A,{mark}\n',
            "silvaana_{id}_9{id}_a.json",
        ),
        (
            "Last Name,First Name,Username,Q [Total Pts: 30 Score] |1\n",
            "Silva,Ana,s_{id},{mark}\n",
            f"Q_s_{{id}}_attempt_{DAY}_a.json",
        ),
    ],
    ids=["Moodle", "Canvas", "Blackboard"],
)
def test_eighty_namesakes_get_their_own_marks_from_a_browsers_file(grade, head, row, file):
    files, sheet = {}, head
    for n in range(1, 81):
        own = files[file.format(id=n)] = student("Ana Silva", sitting=str(n))
        own["steps"][SWEEP.id]["predict"] = "Some" if n % 3 else "None"
        sheet += row.format(id=n, mark=f"«|{20 if n % 3 else 10}»")
    said = grade(dict(sorted(files.items())), sheet, lessons=COURSE)
    assert "marks for 80 of 80 students" in said
    assert len({row["id"] for row in table()}) == 80


def test_receipts_pass_in_silence_and_the_id_has_a_column(grade):
    files = {
        "A_1_assignsubmission_file/a.json": work(1),
        "A_1_assignsubmission_onlinetext/onlinetext.html": b"<p>",
        "b_LATE_2_3_a.zip": zipped({"Z_9_assignsubmission_file/a.json": work(2)}),
        "c_4_text.html": b"<p>",
        "LATE_anon_aB3dE_5_a.json": work(3),
        f"Week_1_d_e_attempt_{DAY}.txt": b"Name: D",
        f"Week_1_d_e_attempt_{DAY}_a.json": work(0),
        f"Week_1_f_attempt_{DAY}.txt": b"Name: F",
        "loose.json": work(0, "Bo"),
    }
    said = grade(files)
    found = {row["id"]: (row["quiz points"], row["quiz late"]) for row in table()}
    assert found == {
        **{"1": ("1", ""), "2": ("2", "yes"), "anon_aB3dE": ("3", "yes")},
        **{"d_e": ("0", ""), "": ("0", "")},
    }
    assert "left out" not in said
    assert re.findall(r"(.*) sent no homework", said) == ["c (4)", "f"]
    main(["grade", "class.zip", "--lessons", ".", "--out", "grades.csv"])  # it knows its own table


@pytest.mark.parametrize("names", [*NAMES.values(), ("ana/a.json", "bo/a.json")])
def test_two_students_who_send_one_file_each_get_a_row(grade, names):
    said = grade(dict.fromkeys(names, work(2)))
    assert [row["quiz points"] for row in table()] == ["2", "2"]
    assert said.count("are the same file. Both count.") == 1


def test_the_last_attempt_counts_whatever_its_name_and_time(grade):
    first = NAMES[BLACKBOARD][0].replace("01-05", "01-04")
    said = grade(pair(BLACKBOARD) | {first: work(0, "X", saved="2099-01-01T00:00Z")}, BLACKBOARD)
    assert f"{first} was left out" in said
    older = NAMES[CANVAS][1].replace("55", "56")
    said = grade(pair(CANVAS) | {older: work(0, saved="2001-01-01T00:00Z")}, CANVAS)
    assert f"{older} was left out: it is an earlier version" in said
    assert "Late, which does not change the mark: núñezjosé (7)." in said
    assert "Silva, Ana (17) had the mark 0.00, and now has 10." in said


def test_what_is_replaced_locked_or_unmatched_is_told(grade):
    said = grade(pair(CANVAS), CANVAS.replace("«|6.67»", "«complete|6.67»"))
    assert "had the mark complete, and now has 6.67" in said
    said = grade(pair(MOODLE), MOODLE.replace("«|10»,10.00,Yes", ",10.00,No"))
    assert "Ana Silva (17) has no new mark, since that grade is locked" in said
    assert "has marks for 1 of 3 students" in said
    said = grade(pair(CANVAS), CANVAS.replace(",17,007,as,A,,«0.00|10»", ",18,007,as,A,,"))
    assert "Sent nothing, or a file that has no mark above (2)" in said


def test_a_receipt_says_whose_file_blackboard_has_renamed(grade):
    receipt = "Comments:\n\tFilename: 9c.zip\n\nFiles:\n\tOriginal filename: é\n\tFilename: {}\n\n"
    files = {"4f.json": work(2), "9c.zip": zipped({"in/a.json": work(3)})}
    for user, file in zip(("j_silva", "silva"), [*files], strict=True):
        files[f"Quiz_1_{user}_attempt_{DAY}.txt"] = receipt.format(file).encode()
    assert "left out" not in grade(files, BLACKBOARD)


def test_a_student_cannot_name_a_file_for_another(grade):
    inner = zipped({"Ana Silva_8_assignsubmission_file/silvaana_8_1_a.json": work(3)})
    for sheet in (MOODLE, CANVAS):
        first, second = NAMES[sheet]
        grade({first: work(2), f"{second}.zip": inner}, sheet)


def test_a_classs_files_are_not_taken_for_one_students(grade):
    grade({f"ml_2026_2027_{name}.json": work(1, name) for name in "ABC"})
    assert [row["name"] for row in table()] == [*"ABC"]
    inner = zipped({f"s_{n}_1{n}_a.json": work(1, str(n)) for n in (1, 2, 3)})
    grade({"ml_2026_2027_homework.zip": inner})
    assert [row["id"] for row in table()] == [*"123"]
    for name in ("neuron-Ana.json", "ana_2027_01_15_a.json", "a_1_2_folder/a.json", "A_1_2_a.json"):
        assert sent(name) is None


@pytest.mark.parametrize("head", ["Status,Group,Grade,Maximum Grade", "Estado,Grupo,Nota,Máximo"])
def test_a_groups_mark_goes_to_its_members_and_not_to_the_student_with_its_id(grade, head):
    sheet = f"""Identifier,Name,{head},Changeable,Modified
Participant 1,A,Sent,"R&D_2: a/b",«|3»,3.00,Yes,-
Participant 2,B,Sent,Team 1,«|1»,3.00,Yes,-
Participant 3,C,Sent,Team 1,«|1»,3.00,Yes,-
Participant 4,D,Sent,Default group,«|2»,3.00,Yes,-
Participant 5,E,None,Team 11,,3.00,Yes,-
Participant 6,F,Sent,Old,«|0»,3.00,Yes,-
"""
    points = {"Team 1_1": 1, "Ramp;D 2 ab_2": 3, "Default group": 2, "Gone_5": 3, "Old-F_6": 0}
    said = grade({f"{k}_assignsubmission_file/a.json": work(n) for k, n in points.items()}, sheet)
    assert "Gone (5) has no row" in said
    assert "right sheet" not in said


def test_what_cannot_be_filled_in_is_said(grade):
    sheet = """Student,ID,Section,Q (1)
Points Possible,,,3
A,1,S,EX
B,2,S,N/A
C,3,S,
D,4,S,1
E,5,S,«|3»
=HYPERLINK(1),6,S,
"""
    files = {f"{name}_9_a.json": work(3) for name in ("a_1", "b_2", "d_4", "x_4", "e_5", "z_99")}
    said = grade(files | {"c_3_9_a.pdf": b"%PDF", "loose.json": work(1)}, sheet)
    for words in (
        "A (1) is excused, so “EX” stays. The mark would be 3.",
        "B (2) cannot be given a mark",
        "Sent no homework that counts (1); their cells stay as they were:\n  C (3)\n",
        "D (4) has no new mark: both d (4) and x (4) fit that row.",
        "z (99) has no row",
        "loose.json has no mark in the sheet: its name holds no ID.",
        "In the row of =HYPERLINK(1) (6), the sheet came with text",
    ):
        assert words in said
    files = pair(MOODLE)
    files["Team 1_7_assignsubmission_file/a.json"] = files.pop(NAMES[MOODLE][0])
    assert "Team 1 (7) is José Núñez in the sheet. Is it the right sheet?" in grade(files, MOODLE)


def test_what_a_spreadsheet_did_to_the_sheet_is_allowed_for_or_named(grade):
    files = {name.replace("Ana", "Ała"): file for name, file in pair(MOODLE).items()}
    assert "right sheet" not in grade(files, MOODLE.replace("Ana", "A?a"), encoding="cp1252")
    files = pair(BLACKBOARD) | {f"Quiz_1_00123_attempt_{DAY}_a.json": work(1)}
    said = grade(files, BLACKBOARD.replace('"ana"', '"123"'))
    assert "00123 has no row in it. A spreadsheet may have removed the zeros" in said


def test_one_wrong_lesson_does_not_halve_the_marks(grade):
    files = pair(CANVAS) | {"silvaana_8_1_a.json": work(3, lesson="other")}
    assert "The lesson other, which 1 of 3 handed in, does not count" in grade(files, CANVAS)
    both = CANVAS.replace("6.67", "3.33").replace("|10", "|5").replace("as2,A,,", "as2,A,,«|5»")
    grade(files, both, "--only", "quiz", "other")
    del files[NAMES[CANVAS][0]]
    with pytest.raises(SystemExit, match="Name those that count with --only"):
        grade(files, CANVAS)


TWO = "Student,ID,Section,Quiz (1),Exam (2)\nPoints Possible,,,9,3\nA,7,S,,«|2»\n"


@pytest.mark.parametrize("name", ["exam", "2", "Exam (2)"])
def test_a_column_is_named_by_its_title_or_id(grade, name):
    grade(pair(CANVAS), TWO, "--column", name)


@pytest.mark.parametrize(
    ("sheet", "files", "more", "why"),
    [
        (TWO, CANVAS, "", r"Several columns.*\n  --column 1    Quiz\n  --column 2    Exam"),
        (TWO, CANVAS, "--column Test", "No column is “Test”"),
        (TWO.replace("9,3", "0,"), CANVAS, "", "maximum above 0"),
        (TWO.replace("Points Possible", "B"), CANVAS, "", "“Points Possible” is missing"),
        (BLACKBOARD.replace("10 Score] |6", "10 Percentage] |6"), BLACKBOARD, "", "to Score"),
        (SPANISH.replace(",12,", ",,").replace('"10,00",Sí', "Mal   Bien,Sí"), MOODLE, "", "scale"),
        (MOODLE.replace("10.00", "9.00", 1), MOODLE, "", "differ in “Maximum Grade”"),
        (CANVAS.replace('"Silva, Ana",8', "Silva, Ana,8,1,2,3,4,5"), CANVAS, "", "Line 6 has more"),
        (CANVAS.replace("as2", '"as2'), CANVAS, "", "Line 6 has a quotation mark"),
        ("name,email,mark\nAna,a@example.org,\n", MOODLE, "", "not a sheet that vfnn knows"),
        (BLACKBOARD.replace("Username", "Section"), BLACKBOARD, "", "move or remove columns"),
        ("Marks\n" + MOODLE, MOODLE, "", "rows above the headings"),
        ("", MOODLE, "", "not a sheet that vfnn knows"),
        ("PK\3\4\0\0", MOODLE, "", "is a workbook"),
        (MOODLE, CANVAS, "", "the sheet is from Moodle, and the files are from Canvas"),
        (MOODLE.replace("t 7", "t 1").replace("t 17", "t 2"), MOODLE, "", "same assignment"),
        (CANVAS, "anon_aB3dE_5_a.json", "", "while the students are anonymous"),
        (CANVAS, "a.json", "", "hold no IDs"),
        (CANVAS, CANVAS, "--only quizz", "There is no lesson “quizz”"),
        (CANVAS, CANVAS, "--out s.csv", "would overwrite the input"),
        (CANVAS, CANVAS, "--out other.toml", "would overwrite the input"),
        (None, CANVAS, "--column 1", "need --gradebook"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refusal_says_why_and_writes_nothing(grade, sheet, files, more, why):
    with pytest.raises(SystemExit, match=why):
        grade(pair(files) if files in NAMES else {files: work(1)}, sheet, *more.split())
    assert {path.name for path in Path().glob("*.csv")} <= {"s.csv"}


def test_only_an_earlier_copy_is_replaced(grade):
    grade(pair(MOODLE), MOODLE)
    command = ["grade", "class.zip", "--lessons", ".", "--gradebook", "s.csv"]
    main(command)
    main([*command, "--out", "s-marked.csv"])
    assert Path("s-marked-2.csv").read_bytes() == Path("s-marked.csv").read_bytes()
    Path("last-week.csv").write_bytes(before(MOODLE).replace("t 7", "t 70").encode())
    with pytest.raises(SystemExit, match=r"is not a copy of s\.csv"):
        main([*command, "--out", "last-week.csv"])


def test_students_text_stays_text(grade):
    own = student("=A1")
    own["steps"][WORDS.id]["write"] = "a;=B1\n+cmd|x\n- a list"
    grade({"@x(1)_7_assignsubmission_file/a.json": own}, lessons=COURSE)
    (row,) = table()
    assert [row[name] for name in ("name", "platform name")] == ["'=A1", "'@x(1)"]
    assert row["всё/1 written answer"] == "a;'=B1\n'+cmd|x\n- a list"


@given(st.text('=;\t\r\n", a'), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_is_expected(text, separator):
    content = io.StringIO(to_csv([{"name": "A", "answer": text}]), newline="")
    cells = [cell for row in csv.reader(content, delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith("=")]


CELLS = st.lists(st.text('a1é,;"\r\n\t '), min_size=3, max_size=3).map(lambda row: ["x", *row])


@given(st.lists(CELLS, min_size=2), st.sampled_from(",;\t"), st.booleans())
def test_a_sheet_is_read_and_written_as_csv_does_it(rows, separator, quoted):
    def written():
        quoting = csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
        csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
        return codecs.BOM_UTF8 + text.getvalue().encode()

    rows[-1][2] = ""
    sheet = Sheet(*decoded(written()), separator)
    sheet.check()
    assert [row.cells for row in sheet.rows] == [[c.strip() for c in row] for row in rows[1:]]
    rows[-1][2] = "1,5"
    assert sheet.replaced(2, {sheet.rows[-1]: "1,5"}) == written()

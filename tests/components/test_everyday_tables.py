"""Files as people really have them, through ``vfnn fit`` and ``vfnn predict`` with no option."""

import csv
import io
import json

import pytest

from components.cli import main
from tests.core.tables import SAMPLES
from vfnn_core import VFNNClassifier

FRUIT = {"rows": 30, "label": "kind", "classes": ["apple", "lemon"], "accuracy": 1}
PLAIN = FRUIT | {"features": ["mass", "width"]}
READINGS = {
    "comments.arff": ({"rows": 6, "classes": ["p", "q"]}, ""),
    "constant-last-column.csv": (PLAIN, 'took "kind"'),
    "dates.csv": (FRUIT | {"features": ["picked", "shelf"]}, "days"),
    "gaps-leave-one-class.csv": (FRUIT | {"rows": 25}, "median"),
    "gaps-remove-a-class.csv": ({"rows": 45, "classes": ["apple", "lemon", "plum"]}, "median"),
    "header-one-short.csv": (PLAIN | {"label": "column 1"}, "one name too few"),
    "label-second.csv": (PLAIN, 'took "kind"'),
    "libsvm-nan.txt": ({"rows": 6, "classes": ["-1", "1"]}, '1 in "feature 2"'),
    "merged-label.xlsx": ({"rows": 40, "classes": ["ctl", "drug"]}, ""),
    "packed.csv.gz": (PLAIN, ""),
    "packed.zip": (PLAIN, ""),
    "rare-class.csv": ({"recall": {"bad": 0, "ok": 1}}, "--class-weight balanced"),
    "repeated-rows.csv": ({"rows": 200, "held_out": 40}, "160 rows repeating"),
    "sheet.ods": (PLAIN, ""),
    "sheet.xls": (PLAIN, ""),
    "single-quotes.csv": (FRUIT | {"features": ["mass", "grade"]}, ""),
    "subtotals.csv": (PLAIN, 'line 17 ("Total apples"), line 33 ("Total lemons").'),
    "tabs.arff": ({"rows": 6, "classes": ["p", "q"]}, ""),
    "three-plus.csv": (FRUIT | {"features": ["mass", "bruises"]}, "3+ is read as 3"),
    "total-without-label.csv": (PLAIN, 'line 32 ("Total")'),
    "totals.csv": (PLAIN, "3 rows of totals"),
    "units.csv": (FRUIT | {"features": ["mass", "shelf"]}, 'unit "g"'),
    "utf-16.txt": (PLAIN, "UTF-16"),
    "windows-1252.csv": ({"rows": 30, "accuracy": 1}, "--encoding"),
}


@pytest.fixture
def fit(tmp_path, capsys):
    def run(path, *options):
        main(["fit", str(path), "--json", "--out", str(tmp_path / "model.json"), *options])
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def predict(tmp_path, capsys):
    def run(table, *options, model=tmp_path / "model.json"):
        if isinstance(table, str):
            (tmp_path / "new.csv").write_text(table, "utf-8")
            table = tmp_path / "new.csv"
        main(["predict", str(model), str(table), *options])
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    return run


def classes(rows):
    return [row["class"] for row in rows]


@pytest.mark.parametrize("name", READINGS)
def test_the_right_reading(fit, name):
    report, (expected, note) = fit(SAMPLES / name), READINGS[name]
    assert {key: report[key] for key in expected} == expected
    assert note in " ".join(report["notes"]) if note else report["notes"] == []
    assert "was kept" not in " ".join(report["notes"])


def test_an_encoding_can_be_named(fit, predict):
    path, option = SAMPLES / "windows-1252.csv", ("--encoding", "windows-1252")
    report = fit(path, *option)
    assert (report["classes"], report["notes"]) == (["mûre", "pêche"], [])
    assert [row["kind"] for row in predict(path, *option, "--keep", "kind")][:2] == [
        "pêche",
        "mûre",
    ]


def test_balanced_weights_find_a_rare_class(fit, predict):
    found = []
    for options in ([], ["--class-weight", "balanced"]):
        fit(SAMPLES / "rare-class.csv", *options)
        rows = predict(SAMPLES / "rare-class.csv", "--keep", "state")
        found.append(classes(row for row in rows if row["state"] == "bad").count("bad"))
    assert found[0] < 3
    assert found[1] > 5


def test_a_percentage_is_the_same_however_it_is_written(fit, predict):
    fit(SAMPLES / "percent-text.csv")
    cells = predict(SAMPLES / "percent-cells.xlsx")
    assert classes(cells) == ["high", "high", "low", "high"]
    for rates in ("90% 85% 10% 95%", "90 85 10 95", "0.9 0.85 0.1 0.95", "90% 85 10% 95%"):
        rows = zip(rates.split(), (0.2, 0.3, 0.4, 0.5), strict=True)
        assert predict("rate,b\n" + "".join(f"{a},{b}\n" for a, b in rows)) == cells


@pytest.mark.parametrize("scale", [1, 100])
def test_training_may_lack_the_percent_sign(fit, predict, tmp_path, scale):
    rows = "".join(f"{n / scale},{n % 7},{'high' if n > 50 else 'low'}\n" for n in range(3, 99, 2))
    (tmp_path / "t.csv").write_text(f"rate,b,class\n{rows}")
    fit(tmp_path / "t.csv")
    assert predict("rate,b\n90%,1\n2%,1\n") == predict(f"rate,b\n{90 / scale},1\n{2 / scale},1\n")


def test_a_stored_model_reads_percent_signs_and_quotes_as_it_did(predict, tmp_path):
    """Both files were written by the release that saved version 2."""
    stored, new = SAMPLES / "quoted-model-2.json", SAMPLES / "quoted-new.csv"
    VFNNClassifier.load(stored).save(tmp_path / "again.json")
    for model in (stored, tmp_path / "again.json"):
        rows = predict(new, "--keep", "expected", model=model)
        assert [row["p('high')"] for row in rows] == [row["expected"] for row in rows]


@pytest.mark.parametrize(
    ("name", "table", "cause"),
    [
        ("units.csv", "mass,shelf\n0.17kg,1\n", 'unit "g", but the file has it in the unit "kg"'),
        ("dates.csv", "picked,shelf\n45352,1\n", "as dates, but the file has it as plain numbers"),
        ("dates.csv", "picked,shelf\n01/09/2024,1\n", "which number is the day"),
    ],
)
def test_another_unit_is_refused(fit, predict, name, table, cause):
    fit(SAMPLES / name)
    with pytest.raises(SystemExit, match=cause):
        predict(table)


def test_an_id_is_kept_beside_its_prediction(fit, predict):
    fit(SAMPLES / "kaggle-train.csv")
    rows = predict(SAMPLES / "kaggle-test.csv", "--keep", "id")
    assert [(row["id"], row["class"]) for row in rows] == [
        ("31", "apple"),
        ("32", "lemon"),
        ("33", "apple"),
    ]
    ids = ["# 1", "007", "=1+1", "#"]
    text = "id,note,mass,width\n# a remark\n" + "".join(f"{each},x,152,7.4\n" for each in ids)
    assert [row["id"] for row in predict(text, "--keep", "id")] == ["# 1", "007", "'=1+1", "#"]


def test_homework_on_a_table_with_copies_keeps_its_mark(tmp_path):
    """The hand-in holds the step's name and run from a release that split copies apart."""
    folder, out = SAMPLES.parent / "copies", tmp_path / "grades.csv"
    main(["grade", str(folder), "--lessons", str(folder), "--out", str(out)])
    assert "solved" in out.read_text("utf-8-sig").splitlines()[1].split(",")

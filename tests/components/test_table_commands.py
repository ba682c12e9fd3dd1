import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from components.cli import main
from tests.core.tables import SAMPLES
from tests.core.workbooks import workbook
from vfnn_core import VFNNClassifier
from vfnn_core.data.splitting import hold_out

NOISE = np.random.default_rng(0).normal(size=(40, 2))
SIDE = np.arange(40) % 2
FRAME = pd.DataFrame(
    {
        "kind": np.array(["=1+1", "élm"])[SIDE],
        "mass": 5e6 + 1e5 * NOISE[:, 0],
        "gap": 1e-4 * (NOISE[:, 1] + 8 * SIDE),
    }
)
FEATURES = FRAME[["mass", "gap"]]
EXPECTED = ["'=1+1", "élm"] * 20


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fit")
    FRAME.to_csv(folder / "table.csv", index=False)
    main(["fit", str(folder / "table.csv"), "--label", "Kind", "--out", str(folder / "model.json")])
    return folder / "model.json"


@pytest.fixture
def predict(model, tmp_path, capsys):
    def run(text, path=model):
        (tmp_path / "new.csv").write_text(text, "utf-8")
        capsys.readouterr()
        main(["predict", str(path), str(tmp_path / "new.csv")])
        out, notes = capsys.readouterr()
        return list(csv.reader(io.StringIO(out))), notes

    return run


def test_fit_reports_accuracy_beside_the_majority_rate(model, capsys):
    main(["fit", str(model.with_name("table.csv")), "--label", "kind", "--json"])
    assert json.loads(capsys.readouterr().out) == {
        "rows": 40,
        "features": ["mass", "gap"],
        "label": "kind",
        "task": "classify",
        "classes": ["=1+1", "élm"],
        "held_out": 8,
        "accuracy": 1.0,
        "majority_rate": 0.5,
        "recall": {"=1+1": 1.0, "élm": 1.0},
        "notes": [],
    }


def test_the_loaded_model_scales_as_the_training_rows_did(model, tmp_path):
    train, _ = hold_out(FRAME["kind"])
    scales = FEATURES.to_numpy()[train].std(axis=0)
    scaled = FEATURES.to_numpy() / scales
    plain = VFNNClassifier(random_state=0).fit(scaled[train], FRAME["kind"][train])
    VFNNClassifier.load(model).save(tmp_path / "again.json")
    loaded = VFNNClassifier.load(tmp_path / "again.json")
    assert_allclose(loaded.predict_proba(FEATURES), plain.predict_proba(scaled), atol=1e-6)
    assert_allclose(loaded.centers_, plain.centers_ * scales, rtol=1e-5)
    scores = loaded.transform(FEATURES) @ loaded.coef_[0] + loaded.intercept_
    assert_allclose(scores, loaded.decision_function(FEATURES))
    assert loaded.partial_fit(FEATURES, FRAME["kind"]).loss_curve_[-1] < 0.1


@pytest.mark.parametrize(
    "text",
    [
        FRAME.to_csv(index=False),
        FRAME[["gap", "mass"]].to_csv(sep=";", decimal=","),
        FRAME.to_csv(index=False, header=False),
        FEATURES.to_csv(index=False, header=False),
    ],
    ids=["as trained", "reordered", "no header", "no header or label"],
)
def test_predict_finds_its_columns(predict, text):
    (header, *rows), _ = predict(text)
    assert header == ["class", "p(=1+1)", "p(élm)"]
    assert [row[0] for row in rows] == EXPECTED
    assert float(rows[0][1]) > 0.9


def test_a_row_with_a_gap_keeps_its_line(model, predict, tmp_path, capsys):
    fit(capsys, model.with_name("table.csv"), "--missing", "drop", "--out", tmp_path / "m.json")
    text = "mass,gap\n?,0\n5e6,0\n5e6,oops\n5e6,0.0008\n5e6,\n"
    (_, *rows), notes = predict(text, tmp_path / "m.json")
    assert [row[0] for row in rows] == ["", "'=1+1", "", "élm", ""]
    assert "3 rows with a missing or unusable value, at line 2, 4, 6" in notes


def test_one_row_is_enough(predict):
    assert predict("gap,mass\n0.0008,5e6\n")[0][1][0] == "élm"


def test_a_model_from_python_takes_columns_by_position(predict, tmp_path):
    VFNNClassifier(4).fit([[0, 0], [1, 1]], [-1, 1]).save(tmp_path / "plain.json")
    (_, *rows), notes = predict("a,b\n1,1\n0,0\n", tmp_path / "plain.json")
    assert [row[0] for row in rows] == ["1", "-1"]
    assert "by position" in notes


def test_an_absent_column_is_named(predict):
    with pytest.raises(SystemExit, match='lacks 1 column that the model needs: "gap"'):
        predict("mass,other\n1.5,2\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("fit absent.csv", "Cannot read absent.csv"),
        ("fit table.csv --label gap --task classify", 'continuous.*"kind"'),
        ("fit table.csv --label kind --out table.csv", "overwrite"),
        ("fit table.csv --label kind --out absent/model.json", "folder that exists"),
        ("fit model.json --out table.csv", "not a saved model, so it was kept"),
        ("fit table.csv --encoding klingon", 'no encoding "klingon"'),
        ("fit table.csv --encoding ascii", "its encoding is not ascii"),
        ("predict model.json table.csv --keep id", 'no column "id"'),
        ("predict table.csv model.json", "not JSON"),
        ("predict absent.json table.csv", "Cannot read absent.json"),
    ],
)
def test_a_failure_is_a_sentence(model, monkeypatch, arguments, cause):
    monkeypatch.chdir(model.parent)
    with pytest.raises(SystemExit, match=cause):
        main(arguments.split())


def test_ctrl_c_says_what_became_of_the_model(model, monkeypatch, capsys):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("vfnn_core.training.loop.Trainer.run_epoch", interrupt)
    with pytest.raises(SystemExit, match="130"):
        main(["fit", str(model.with_name("table.csv")), "--label", "kind"])
    assert capsys.readouterr().err.startswith("Interrupted. No model was saved. Run the same")


def fit(capsys, *arguments):
    main(["fit", *map(str, arguments), "--json"])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("all-text.csv", ""),
        ("text-carries-the-signal.csv", "--text encode"),
        ("description-first.xlsx", "--sheet 2 --label 3 --features stalk 2"),
        ("weka.arff", "--features width,skin --text encode"),
        ("libsvm.txt", ""),
        ("orange.tab", ""),
    ],
)
def test_what_is_fitted_predicts_its_own_file(tmp_path, capsys, name, options):
    report = fit(capsys, SAMPLES / name, *options.split(), "--out", tmp_path / "m.json")
    assert (report["rows"], report["accuracy"]) == (24, 1)
    main(["predict", str(tmp_path / "m.json"), str(SAMPLES / name)])
    assert pd.read_csv(io.StringIO(capsys.readouterr().out))["class"].astype(str).tolist() == (
        report["classes"] * 12
    )


def test_a_note_names_the_commands_own_option(capsys):
    dropping = fit(capsys, SAMPLES / "many-gaps.csv", "--missing", "drop")
    assert "leave out --missing drop" in dropping["notes"][0]
    assert (dropping["rows"], fit(capsys, SAMPLES / "many-gaps.csv")["rows"]) == (4, 24)
    with pytest.raises(SystemExit, match="leave out --text drop"):
        fit(capsys, SAMPLES / "all-text.csv", "--text", "drop")


def test_filling_and_encoding_are_scikit_learns_on_the_training_rows(tmp_path, capsys, predict):
    frame = FRAME.assign(soil=["clay", "sand", "sand", "NA", "loam"] * 8).replace("NA", np.nan)
    train, test = hold_out(frame["kind"])
    frame.loc[train[:9], "mass"], frame.loc[test[0], "soil"] = np.nan, "peat"
    frame.to_csv(tmp_path / "t.csv", index=False)
    options = ["--label", 1, "--out", tmp_path / "m.json"]
    fit(capsys, tmp_path / "t.csv", *options)
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), ["mass", "gap"]),
        (OneHotEncoder(categories=[["clay", "loam", "sand"]], handle_unknown="ignore"), ["soil"]),
    )
    pipeline = make_pipeline(prepare, VFNNClassifier(random_state=0))
    pipeline.fit(frame.iloc[train], frame["kind"][train])
    shouted = frame.assign(soil=frame["soil"].str.upper())
    (_, *rows), notes = predict(shouted.to_csv(index=False), tmp_path / "m.json")
    assert_allclose(np.array(rows)[:, 1:].astype(float), pipeline.predict_proba(frame), atol=1e-5)
    assert 'never had "PEAT"' in notes
    assert 'median (9 in "mass")' in notes


def test_a_libsvm_file_may_lack_the_last_features(tmp_path, capsys, predict):
    fit(capsys, SAMPLES / "libsvm.txt", "--out", tmp_path / "m.json")
    short, whole = (predict(f"0 1:4 2:9{rest}\n", tmp_path / "m.json")[0] for rest in ("", " 4:0"))
    assert short == whole
    assert short[1][0] == "-1"


def test_a_row_of_empty_cells_is_noted(predict):
    (_, *rows), notes = predict("mass,gap\n5e6,0\n,\n\n5e6,0\n,\n")
    assert len(rows) == 2
    assert "1 row with only empty cells, at line 3," in notes


def test_a_doubtful_mark_is_read_as_in_training(tmp_path, capsys, predict):
    rows = "".join(f"{n % 5},5;{20 + 40 * (n % 2)}.{100 + n};{'ab'[n % 2]}\n" for n in range(20))
    (tmp_path / "t.csv").write_text(f"size;mass;kind\n{rows}")
    fit(capsys, tmp_path / "t.csv", "--out", tmp_path / "m.json")
    doubtful, plain = (
        predict(f"size;mass\n2;{mass}\n", tmp_path / "m.json")[0] for mass in ("60.100", "60100")
    )
    assert doubtful == plain


def test_predict_takes_a_sheet(model, tmp_path, capsys):
    book = workbook([["mass", "gap"], *[[5e6, 0]] * 5])
    book.create_sheet("New").append(["mass", "gap"])
    book["New"].append([5e6, 0.0008])
    book.save(tmp_path / "b.xlsx")
    main(["predict", str(model), str(tmp_path / "b.xlsx"), "--sheet", "new"])
    assert [row[:3] for row in capsys.readouterr().out.split()] == ["cla", "élm"]

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import r2_score, root_mean_squared_error

from components.cli import main
from vfnn_core import VFNNRegressor, read_table
from vfnn_core.data.splitting import hold_out

MASS, WIDTH, NOISE = np.random.default_rng(0).normal(size=(3, 50)).round(3)
COLUMNS = {
    "mass": 150 + 20 * MASS,
    "width": WIDTH,
    "price": 1e9 + 3 * MASS + NOISE / 4,
    "mark": np.round(10 + 2 * MASS).astype(int),
    "town": np.where(WIDTH > 0, "Lund", "Graz"),
    "class": np.where(MASS > 0, "big", "small"),
    "same": 1.5,
    "huge": 1e200 * MASS,
    "empty": "",
}


@pytest.fixture
def table(tmp_path):
    def write(names):
        pd.DataFrame(COLUMNS)[names.split()].to_csv(tmp_path / "table.csv", index=False)
        return str(tmp_path / "table.csv")

    return write


def test_a_continuous_label_is_fitted_scored_saved_and_predicted(table, tmp_path, capsys):
    path, saved = table("mass width price"), str(tmp_path / "model.json")
    main(["fit", path, "--json", "--out", saved])
    report = json.loads(capsys.readouterr().out)
    predicted = VFNNRegressor.load(saved).predict(pd.DataFrame(COLUMNS)[["mass", "width"]])
    held = hold_out(np.zeros(50))[1]
    pair = COLUMNS["price"][held], predicted[held]
    assert (report["task"], report["held_out"]) == ("regress", 10)
    assert_allclose(
        [report["r2"], report["rmse"]], [r2_score(*pair), root_mean_squared_error(*pair)], 1e-5
    )
    assert report["r2"] > 0.9

    main(["predict", saved, path])
    header, *lines = capsys.readouterr().out.split()
    assert header == "prediction"
    assert_allclose(np.array(lines, float), predicted, rtol=0, atol=1e-4)


def test_the_task_settles_a_mark(table, capsys):
    main(["fit", table("mass mark")])
    assert "To predict it as a number, add --task regress." in capsys.readouterr().out
    main(["fit", table("mass mark"), "--task", "regress"])
    assert "Held-out R-squared: 0.9" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("names", "task", "label"),
    [
        ("mass town price", "auto", "price"),
        ("town mark mass price", "auto", "price"),
        ("town mass width", "auto", "town"),
        ("mass class width", "auto", "class"),
        ("mass town same", "auto", "town"),
        ("town mass width", "regress", "width"),
        ("mass mark town", "regress", "mark"),
        ("mass town price", "classify", "town"),
    ],
)
def test_the_label_follows_the_task(table, names, task, label):
    assert read_table(table(names), task=task).y.tolist() == COLUMNS[label].tolist()


def test_an_empty_last_column_is_named(table):
    [note, *_] = read_table(table("mass width empty"), task="auto").notes
    assert 'took "width" as the label' in note
    assert '"empty" is an ID, a date or mostly empty' in note


def test_read_table_gives_classes_unless_it_is_asked(table):
    with pytest.raises(ValueError, match=r'is continuous.*pass task="regress"'):
        read_table(table("mass price"))


@pytest.mark.parametrize(
    ("names", "options", "cause"),
    [
        ("mass same", "", "only one value, 1.5, in the 50 rows"),
        ("mass huge", "", "the limit is 1e.150"),
        ("mass empty", "--label empty --task regress", "missing in every row"),
        ("mass town", "--label town --task regress", "does not hold numbers.*--task classify"),
        ("mass price", "--class-weight balanced", "no classes to weight"),
    ],
)
def test_a_bad_target_is_a_sentence(table, names, options, cause):
    with pytest.raises(SystemExit, match=cause):
        main(["fit", table(names), *options.split()])

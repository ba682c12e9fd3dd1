import io
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex
from matplotlib.contour import ContourSet
from matplotlib.quiver import Quiver
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import vfnn_app
from components.cli import main
from vfnn_app import plot
from vfnn_core import VFNNClassifier, VFNNRegressor, make_dataset

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
X, y = make_dataset("moons", 60)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    pyplot.close("all")


def quick(**arguments):
    return VFNNClassifier(8, **{"max_epochs": 60, "random_state": 0} | arguments)


def drawn(ax, kind):
    return [each for each in ax.collections if isinstance(each, kind)]


def points(ax, labels):
    """In the order of the rows."""
    flat = np.empty((len(labels), 2))
    for label, marks in zip(np.unique(labels), drawn(ax, PathCollection), strict=False):
        flat[labels == label] = marks.get_offsets()
    return flat


def boundary(ax):
    [line] = [each for each in drawn(ax, ContourSet) if not each.filled]
    return np.vstack(line.allsegs[0])


def test_the_pictures_are_the_models():
    shifted = X + np.array([30, 0])
    model = quick(n_steps=3).fit(shifted, y)
    before, field, after = plot(model, shifted, y).axes
    assert_allclose(points(before, y), shifted)
    assert_allclose(points(after, y), model.transform(shifted))
    assert_allclose(model.predict_proba(boundary(before)), 0.5, atol=0.01)
    assert_allclose(boundary(after) @ model.coef_[0], -model.intercept_[0])
    [arrows] = drawn(field, Quiver)
    u, v = model.field(arrows.get_offsets()).T
    assert_allclose(np.arctan2(arrows.V, arrows.U), np.arctan2(v, u))
    colors = [to_hex(each.get_facecolor()[0]) for each in drawn(before, PathCollection)]
    assert colors == ["#1f74d6", "#ec7a0c"]


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
def test_a_wide_table_is_projected_and_each_point_lies_in_its_predicted_region(load):
    frame, labels = load(return_X_y=True, as_frame=True)
    pipeline = make_pipeline(StandardScaler(), quick()).set_output(transform="pandas")
    search = GridSearchCV(pipeline, {"vfnnclassifier__l2": [0]}, cv=2).fit(frame, labels)
    before, _, after = plot(search, frame, labels).axes
    pca = PCA(2)
    expected = pca.fit_transform(StandardScaler().fit_transform(frame))
    assert_allclose(points(before, labels), expected, atol=1e-6)
    assert f"({pca.explained_variance_ratio_[0]:.0%} of the variance)" in before.get_xlabel()
    assert f"projected from {frame.shape[1]} dimensions" in after.texts[0].get_text()
    regions = [each.get_paths()[0] for each in drawn(after, ContourSet) if each.filled]
    inside = np.argmax([each.contains_points(points(after, labels)) for each in regions], axis=0)
    assert (inside == search.predict(frame)).all()


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        (1, {}),
        (1, {"extra_dims": 2}),
        (2, {"max_epochs": 0}),
        (2, {"extra_dims": 1}),
        (2, {"n_knots": 2, "n_steps": 2, "elements": "all", "integrator": "rk4"}),
    ],
    ids=str,
)
def test_every_kind_of_model_is_drawn(columns, options):
    rows = X[:, :columns].astype("f4")
    figure = plot(quick(**options).fit(rows, y), rows, y)
    titles = [ax.get_title() for ax in figure.axes]
    assert titles == ["Input space", "Vector field", "Transformed space"]
    assert_allclose(points(figure.axes[0], y)[:, :columns], rows, atol=1e-6)


def test_folds_are_hatched_only_where_there_are_some():
    data = make_dataset("sin", 100)
    legends = [
        plot(quick(l2=l2, max_epochs=400).fit(*data), *data, panels="input-space").legends[0]
        for l2 in (0, 1)
    ]
    assert ["folded" in [t.get_text() for t in each.texts] for each in legends] == [True, False]


def test_it_draws_on_the_callers_axes_and_names_stay_text():
    frame = pd.DataFrame(X, columns=["$a_$", "<b>"])
    labels = np.array(["_x", "$y^$"])[y]
    figure, axes = pyplot.subplots(2, 2)
    panels = ["transformed-space", "input-space"]
    assert plot(quick().fit(frame, labels), frame, labels, panels=panels, axes=axes[1]) is figure
    assert [ax.get_title() for ax in axes.flat] == ["", "", "Transformed space", "Input space"]
    figure.savefig(pdf := io.BytesIO(), format="pdf")
    with pyplot.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg := io.StringIO(), format="svg")
    assert pdf.getvalue().startswith(b"%PDF")
    assert "<image" not in svg.getvalue()
    assert all(f">{name}<" in svg.getvalue() for name in ("$a_$", "&lt;b&gt;", "_x", "$y^$"))


def test_bad_input_is_named_and_leaves_no_figure():
    model = quick().fit(X, y)
    for error, cause, arguments, options in [
        (NotFittedError, "not fitted", (quick(), X, y), {}),
        (TypeError, "got SVC", (make_pipeline(SVC()), X, y), {}),
        (ValueError, "X has 1 features", (model, X[:, :1], y), {}),
        (ValueError, "60 rows, and y has 59", (model, X, y[1:]), {}),
        (ValueError, "the label '[01]'", (model, X, y.astype(str)), {}),
        (ValueError, "among input-space", (model, X, y), {"panels": ["field"]}),
        (ValueError, "one Axes for each panel", (model, X, y), {"axes": []}),
    ]:
        with pytest.raises(error, match=cause):
            plot(*arguments, **options)
    assert not pyplot.get_fignums()


def test_without_matplotlib_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "components.notebook.figure")
    with pytest.raises(ImportError, match="pip install matplotlib"):
        vfnn_app.plot(None, X, y)


def test_a_model_of_a_table_is_drawn_in_the_units_that_it_trained_in(tmp_path):
    frame = pd.DataFrame({"mm": 1000 * X[:, 0], "km": X[:, 1] / 1000, "kind": y})
    frame.to_csv(tmp_path / "t.csv", index=False)
    main(["fit", str(tmp_path / "t.csv"), "--out", str(tmp_path / "m.json")])
    model = VFNNClassifier.load(tmp_path / "m.json")
    [ax] = plot(model, frame[["mm", "km"]], y, panels="input-space").axes
    assert ax.get_xlabel() == "mm (preprocessed)"
    assert_allclose(points(ax, y).std(axis=0), 1, rtol=0.15)
    scales = frame[["mm", "km"]].to_numpy()[0] / points(ax, y)[0]
    edge = pd.DataFrame(boundary(ax) * scales, columns=["mm", "km"])
    assert_allclose(model.predict_proba(edge), 0.5, atol=0.02)


@pytest.mark.parametrize("name", ["wave", "hills"])
def test_a_regressor_shows_its_fit_and_the_target_against_the_prediction(name):
    rows, target = make_dataset(name, 40)
    model = VFNNRegressor(8, max_epochs=30, random_state=0).fit(rows, 9 * target)
    first, _, last = plot(model, rows, pd.Series(9 * target, name="price")).axes
    [marks], [pairs] = drawn(first, PathCollection), drawn(last, PathCollection)
    assert_allclose(marks.get_offsets(), np.column_stack([rows, 9 * target])[:, :2])
    assert_allclose(pairs.get_offsets(), np.column_stack([model.predict(rows), 9 * target]))
    assert last.get_ylabel() == "price"
    if name == "wave":
        xs, ys = first.lines[0].get_data()
        assert_allclose(ys, model.predict(xs[:, None]))

"""The names that a release's manual gave are still there."""

import inspect
import re

import pytest

import vfnn_app
from components.api.display import Display
from components.api.settings import SETTINGS
from components.cli import main
from vfnn_core import VFNNClassifier, make_dataset, read_table

ARGUMENTS = {  # those before the star may be given by position
    VFNNClassifier: """n_gaussians * n_steps step_size gamma l2 l1 dropout jitter early_stopping
        validation_fraction n_iter_no_change learning_rate max_epochs batch_size optimizer
        integrator elements n_knots max_change extra_dims init_scale class_weight merge_duplicates
        random_state verbose""",
    VFNNClassifier.fit: "self X y sample_weight *",
    VFNNClassifier.partial_fit: "self X y classes sample_weight *",
    VFNNClassifier.field: "self X t *",
    make_dataset: "name n_samples * noise random_state split n_classes flip",
    read_table: "path * label sheet features text missing",
    vfnn_app.plot: "model X y * panels axes",
    vfnn_app.show: "link_or_model X y * height",
}
FITTED = """predict predict_proba decision_function transform trajectory score save load centers_
    vectors_ coef_ intercept_ gamma_ classes_ n_iter_ loss_curve_ validation_losses_"""
FLAGS = {
    "serve": "host port",
    "export": "packages",
    "lessons check": "",
    "grade": "lessons out",
    "fit": "sheet label features text missing out json",
    "predict": "sheet",
    "reproduce": "full out data-dir openml only seeds jobs scheduler",
}
LINK_KEYS = """dataset model degree layers width activation gaussians l2 lr l1 dropout jitter steps
    samples noise flip seed classes integrator h elements knots change gamma extra optimizer batch
    speed stop overlay chart flow view turn heldout folds embed hide panels"""


@pytest.mark.parametrize("function", ARGUMENTS, ids=lambda function: function.__name__)
def test_arguments(function):
    by_position, by_name = map(str.split, ARGUMENTS[function].split("*"))
    bound = inspect.signature(function).bind(*by_position, **{name: name for name in by_name})
    assert bound.arguments == {name: name for name in by_position + by_name}


def test_a_fitted_models_attributes():
    model = VFNNClassifier(max_epochs=1).fit(*make_dataset("moons", 10))
    assert [name for name in FITTED.split() if not hasattr(model, name)] == []


@pytest.mark.parametrize("command", FLAGS)
def test_commands_and_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert {*FLAGS[command].split()} <= {*re.findall(r"--([\w-]+)", capsys.readouterr().out)}


def test_the_note_that_an_example_reads(tmp_path):
    (file := tmp_path / "t.csv").write_text("mass,width,kind\n9,7,a\n?,6,a\n5,5,b\n")
    assert (
        read_table(file).notes[0].startswith('Left out 1 row with a missing value (1 in "mass").')
    )


def test_link_keys():
    assert {*LINK_KEYS.split()} <= {*SETTINGS, *Display.model_fields}


@pytest.mark.parametrize("address", ["/", "/lab", "/lessons", "/healthz"])
def test_addresses(client, address):
    assert client.get(address).status_code == 200

"""What users stored with any release opens whole, and means what it meant."""

import json
import os
import platform
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from components.api.homework import read_homework
from components.api.saved_runs import open_file
from scripts.harness import OLD_PROCESSOR, ROOT
from tests.released.cases import CASES, HAND_INS, MODELS, RESULTS, RUNS, SAMPLES
from vfnn_core import VFNNClassifier

RECORDED = json.loads(RESULTS.read_text("utf-8"))


def assert_holds(found, recorded, where):
    """What is found may have gained keys, and lost none."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_holds(found[key], value, [*where, key])
    elif isinstance(recorded, list):
        assert len(found) == len(recorded), where
        for index, pair in enumerate(zip(found, recorded, strict=True)):
            assert_holds(*pair, [*where, index])
    elif isinstance(recorded, float):
        assert found == pytest.approx(recorded, rel=2e-4, abs=2e-5), where  # processors differ
    else:
        assert found == recorded, where


def stored(name, *left_out):
    document = json.loads((SAMPLES / name).read_bytes())
    return {key: document[key] for key in document.keys() - {"format", "format_version", *left_out}}


@pytest.mark.parametrize("name", CASES | RECORDED)
def test_it_means_what_it_did(name):
    assert_holds(CASES[name](), RECORDED[name], [name])


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it turns off an x86's extensions")
def test_it_means_the_same_on_an_old_processor():
    """NumPy and BLAS then sort and round in other ways."""
    script = "from tests.released.cases import *; print(json.dumps({n: CASES[n]() for n in CASES}))"
    found = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | OLD_PROCESSOR, cwd=ROOT
    )
    assert_holds(json.loads(found), RECORDED, [])


@pytest.mark.parametrize("name", RUNS)
def test_a_saved_run_opens_whole(name):
    assert_holds(open_file((SAMPLES / name).read_bytes()), stored(name), [name])


@pytest.mark.parametrize("name", HAND_INS)
def test_a_hand_in_opens_whole(name):
    opened = read_homework((SAMPLES / name).read_bytes()).model_dump()
    assert_holds(opened, stored(name, "saved"), [name])


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_opens_whole_and_trains_on(name):
    model, file = VFNNClassifier.load(SAMPLES / name), stored(name)
    assert file["arguments"].items() <= model.get_params().items()
    assert (model.classes_.tolist(), model.loss_curve_) == (file["classes"], file["loss_curve"])
    X = pd.DataFrame(model.centers_[:, : model.n_features_in_], columns=file["feature_names"])
    model.partial_fit(X, np.resize(model.classes_, len(X)))
    assert model.n_iter_ == len(file["loss_curve"]) + 1

"""From the page to a notebook: a run as a Python script, and as a saved model."""

import json
from dataclasses import replace
from string import Template
from typing import Any

import numpy as np

from vfnn_core.data.scaling import Extent
from vfnn_core.estimator.file import ModelFile
from vfnn_core.estimator.fitted import Fitted
from vfnn_core.estimator.target import Target
from vfnn_core.model.layered import STRETCH
from vfnn_core.model.vfnn import FieldModel
from vfnn_core.training.loop import Checkpoint

from .layered_script import exact_script, layered_script
from .messages import Segment, Segments, Start
from .models import estimator_arguments
from .problem import Problem
from .settings import SETTINGS, Settings
from .wire import Strict

MODEL_NAME = "vfnn-model.json"
DATA_NAME = "vfnn-data.json"

_GENERATED = Template("""\
data = $arguments
X, y = make_dataset(**data)
X_test, y_test = make_dataset(**data, split="test")""")

_SCALED = f"""
# As on the page, the inputs are stretched and the target is standardised.
mean, unit = y.mean(), y.std() or 1
X, X_test = {STRETCH} * X, {STRETCH} * X_test
y, y_test = np.float32((y - mean) / unit), np.float32((y_test - mean) / unit)"""

_OWN = f"""\
# Your points, scaled and split as on the page.
X, y, X_test, y_test = map(np.array, json.loads(Path("{DATA_NAME}").read_text()))"""

_IMPORTS = {
    "json.": "import json",
    "Path(": "from pathlib import Path",
    "np.": "import numpy as np",
    "legvander(": "from numpy.polynomial.legendre import legvander",
    "ElasticNet(": "from sklearn.linear_model import ElasticNet",
    "log_loss(": "from sklearn.metrics import log_loss",
    "vfnn_app.": "import vfnn_app",
    "VFNNClassifier": "from vfnn_core import VFNNClassifier",
    "VFNNRegressor": "from vfnn_core import VFNNRegressor",
    "VFNNGenerator": "from vfnn_core import VFNNGenerator",
    "make_dataset(": "from vfnn_core import make_dataset",
}
"""By what a script holds that needs them."""

_ESTIMATORS = {
    "classify": (
        "VFNNClassifier",
        'print("Training loss:", log_loss(y, model.predict_proba(X), labels=model.classes_))\n'
        'print("Held-out accuracy:", model.score(X_test, y_test))',
    ),
    "regress": (
        "VFNNRegressor",
        'print("Training loss:", np.mean((model.predict(X) - y) ** 2))\n'
        'print("Held-out error:", unit * np.mean((model.predict(X_test) - y_test) ** 2) ** 0.5)',
    ),
    "generate": (
        "VFNNGenerator",
        'print("Held-out log-density:", model.score_samples(X_test).mean())\n'
        'print("Five samples:", model.sample(5, random_state=0), sep="\\n")',
    ),
}
"""Each task's, with the lines that score it."""
_WITH_ESTIMATOR = Template("""\
$model

$scores

vfnn_app.plot(model, X, y)  # it needs Matplotlib; outside a notebook, add .savefig("run.svg")
""")


class ScriptRequest(Strict):
    settings: Settings
    segments: Segments
    checkpoint: Start


def write_script(request: ScriptRequest) -> dict[str, Any]:
    """The script, the files that go with it, and the names of those that it needs."""
    problem = Problem(request.settings)
    epoch, state = request.checkpoint.epoch, request.checkpoint.state
    problem.check_state("checkpoint.state", state)
    past = [each for each in request.segments if each.start <= epoch] or request.segments[:1]
    if isinstance(field := problem.model, FieldModel):
        body, files = _field_script(problem, field, past, Checkpoint(epoch, state))
    elif problem.solved:
        body, files = exact_script(problem), {}
    else:
        body, files = layered_script(problem, past, epoch)
    if own := problem.settings.own:
        data = _OWN + (f"\nunit = {own.target.scale}  # of the target" if own.target else "")
        files[DATA_NAME] = json.dumps(
            [part.tolist() for sample in (problem.data.train, problem.data.test) for part in sample]
        )
    else:
        data = _GENERATED.substitute(arguments=_call("dict", problem.data.arguments))
        data += _SCALED if problem.settings.task == "regress" else ""
    body = f'{data}\nX = X.astype("float32")  # the playground\'s precision\n\n{body}'
    imports = "\n".join(line for use, line in _IMPORTS.items() if use in body)
    script = f"{imports}\n\n{body}"
    needs = [name for name in files if name in script]
    model_name = MODEL_NAME if MODEL_NAME in files else None
    return {"script": script, "files": files, "needs": needs, "modelName": model_name}


def _field_script(
    problem: Problem, field: FieldModel, past: list[Segment], checkpoint: Checkpoint
) -> tuple[str, dict[str, str]]:
    edited = any(segment.state is not None for segment in past)
    estimator, scores = _ESTIMATORS[problem.settings.task]
    file = _model_file(problem, field, past[-1], checkpoint)
    # ``fit`` makes no score for a class that was erased to the last point.
    if edited or len(set(problem.train[1])) < len(file.classes):
        model = f'model = {estimator}.load("{MODEL_NAME}")  # the run was shaped by hand'
    else:
        model = _training(estimator, problem, past, checkpoint.epoch)
    script = _WITH_ESTIMATOR.substitute(model=model, scores=scores)
    return script, {MODEL_NAME: file.model_dump_json()}


def _training(estimator: str, problem: Problem, segments: list[Segment], epoch: int) -> str:
    ends = [*(segment.start for segment in segments[1:]), epoch]
    arguments = _arguments(problem, segments[0], ends[0])
    lines = [f"model = {_call(estimator, arguments)}.fit(X, y)"]
    for segment, end in zip(segments[1:], ends[1:], strict=True):
        if end > segment.start:
            live = (f"{SETTINGS[name].argument}={value}" for name, value in segment.live.items())
            lines += [
                f"model.set_params({', '.join(live)})",
                f"for epoch in range({segment.start}, {end}):",
                "    model.partial_fit(X, y)",
            ]
    return "\n".join(lines)


def _model_file(
    problem: Problem, model: FieldModel, segment: Segment, checkpoint: Checkpoint
) -> ModelFile:
    extent = Extent(np.zeros(model.n_dims), Extent.of(problem.train[0]).spread)
    fitted = Fitted(model, checkpoint, extent, problem.recipe.optimizer, problem.recipe.seed)
    own: dict[str, Any] = {
        "classify": {"classes": [*range(max(2, model.n_outputs))]},
        "regress": {"target": Target()},
    }
    if problem.settings.task not in own:
        fitted = replace(fitted, lengths=[1.0] * model.n_dims)
    return fitted.to_file(
        arguments=_arguments(problem, segment, checkpoint.epoch),
        n_features=problem.settings.n_inputs,
        loss_curve=[],
        **own.get(problem.settings.task, {}),
    )


def _arguments(problem: Problem, segment: Segment, epochs: int) -> dict[str, Any]:
    return estimator_arguments(problem.settings.replace(**segment.live)) | {"max_epochs": epochs}


def _call(function: str, arguments: dict[str, Any]) -> str:
    """None is left out, except where an estimator has another default."""
    used = (name for name, value in arguments.items() if value is not None or name == "batch_size")
    given = (f"    {name}={arguments[name]!r},\n" for name in used)
    return f"{function}(\n{''.join(given)})".replace("'", '"')

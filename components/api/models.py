"""What each value of the setting ``model`` builds."""

from collections.abc import Callable
from typing import Any

from vfnn_core.model.base import Model
from vfnn_core.model.generative import GenerativeModel
from vfnn_core.model.layered import LayeredModel
from vfnn_core.model.vfnn import FieldModel

from .exact import ExactPolynomial
from .settings import SETTINGS, Settings


def _layered(settings: Settings, outputs: int, hidden: tuple[int, ...] = ()) -> Model:
    flat = 2 - settings.n_inputs
    names = [name for name in settings.features.split(",") if not (flat and "y" in name)] or ["x"]
    return LayeredModel(
        outputs,
        1,
        hidden,
        settings.activation,
        features=(*names,),
        extra_dims=flat,
        residual=bool(settings.residual),
    )


def _field(settings: Settings, outputs: int) -> Model:
    if settings.task == "generate":
        return GenerativeModel.of(estimator_arguments(settings), 2, outputs)
    return FieldModel.of(estimator_arguments(settings), 2 + settings.extra, outputs)


MODELS: dict[str, Callable[[Settings, int], Model]] = {
    "vfnn": _field,
    "perceptron": _layered,
    "logistic": _layered,
    "polynomial": lambda s, outputs: LayeredModel(outputs, s.degree, extra_dims=2 - s.n_inputs),
    "exact": lambda s, outputs: ExactPolynomial(outputs, s.degree, extra_dims=2 - s.n_inputs),
    "mlp": lambda s, outputs: _layered(s, outputs, s.hidden),
}
"""From the settings, and the number of outputs that the task needs."""


def estimator_arguments(settings: Settings) -> dict[str, Any]:
    """With these, the estimator makes the same run."""
    used = settings.in_effect()
    given = {
        row.argument: used.get(name, Settings.model_fields[name].default)
        for name, row in SETTINGS.items()
        if row.argument and settings.task in row.needs.get("task", [settings.task])
    }
    if settings.n_inputs == 1:  # it starts at (x, 0)
        given["extra_dims"] += 1
    return given | {"start": "playground"}

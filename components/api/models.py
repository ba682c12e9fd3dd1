"""What each value of the setting ``model`` builds."""

from collections.abc import Callable
from typing import Any

from vfnn_core.model.base import Model
from vfnn_core.model.layered import LayeredModel
from vfnn_core.model.vfnn import FieldModel

from .settings import SETTINGS, Settings

INIT_SCALE = 1.0


def _layered(settings: Settings, outputs: int, hidden: tuple[int, ...] = ()) -> Model:
    features = tuple(settings.features.split(","))
    return LayeredModel(outputs, 1, hidden, settings.activation, features=features)


MODELS: dict[str, Callable[[Settings, int], Model]] = {
    "vfnn": lambda s, outputs: FieldModel.of(estimator_arguments(s), 2 + s.extra, outputs),
    "perceptron": _layered,
    "logistic": _layered,
    "polynomial": lambda s, outputs: LayeredModel(outputs, degree=s.degree),
    "mlp": lambda s, outputs: _layered(s, outputs, s.hidden),
}
"""From the settings, and the number of outputs that the task needs."""


def estimator_arguments(settings: Settings) -> dict[str, Any]:
    """With these, the estimator makes the same run."""
    rows = SETTINGS.items()
    given = {row.argument: getattr(settings, name) for name, row in rows if row.argument}
    return given | {"init_scale": INIT_SCALE, "start": "playground"}

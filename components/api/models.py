"""What each value of the setting ``model`` builds."""

from collections.abc import Callable
from typing import Any

from vfnn_core.model.base import Model
from vfnn_core.model.layered import LayeredModel
from vfnn_core.model.vfnn import FieldModel

from .exact import ExactPolynomial
from .settings import SETTINGS, Settings

INIT_SCALE = 1.0


def _layered(settings: Settings, outputs: int, hidden: tuple[int, ...] = ()) -> Model:
    flat = 2 - settings.n_inputs
    names = [name for name in settings.features.split(",") if not (flat and "y" in name)] or ["x"]
    return LayeredModel(
        outputs, 1, hidden, settings.activation, features=(*names,), extra_dims=flat
    )


MODELS: dict[str, Callable[[Settings, int], Model]] = {
    "vfnn": lambda s, outputs: FieldModel.of(estimator_arguments(s), 2 + s.extra, outputs),
    "perceptron": _layered,
    "logistic": _layered,
    "polynomial": lambda s, outputs: LayeredModel(outputs, s.degree, extra_dims=2 - s.n_inputs),
    "exact": lambda s, outputs: ExactPolynomial(outputs, s.degree, extra_dims=2 - s.n_inputs),
    "mlp": lambda s, outputs: _layered(s, outputs, s.hidden),
}
"""From the settings, and the number of outputs that the task needs."""


def estimator_arguments(settings: Settings) -> dict[str, Any]:
    """With these, the estimator makes the same run."""
    rows = SETTINGS.items()
    given = {row.argument: getattr(settings, name) for name, row in rows if row.argument}
    given["extra_dims"] += 2 - settings.n_inputs  # one input starts at (x, 0)
    return given | {"init_scale": INIT_SCALE, "start": "playground"}

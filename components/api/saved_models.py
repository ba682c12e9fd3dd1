"""From a notebook to the page: opens an estimator's saved model in the playground."""

from contextlib import suppress
from typing import Any

import numpy as np
from pydantic import ValidationError

from vfnn_core.arrays import Floats, Targets
from vfnn_core.data.datasets import SPREAD
from vfnn_core.data.splitting import hold_out, strata
from vfnn_core.documents import FileError, explain
from vfnn_core.estimator.file import ModelFile
from vfnn_core.training.loop import Checkpoint
from vfnn_core.training.optimizers import OPTIMIZERS
from vfnn_core.words import say

from .display import Display
from .messages import Segment
from .own_data import LONGEST_NAME, Axis, OwnData, sample_rows
from .problem import Problem
from .settings import LIVE, MAX_EPOCH, SETTINGS, TASKS, USUAL_RATES, Settings

_SIDE = np.linspace(-2 * SPREAD, 2 * SPREAD, 9, dtype=np.float32)
_PLANE = np.dstack(np.meshgrid(_SIDE, _SIDE)).reshape(-1, 2)
"""Spots over the range of the model's data. They frame its pictures, and are not drawn."""


@np.errstate(all="ignore")
def open_model(file: ModelFile) -> dict[str, Any]:
    """The model alone, since its file holds no points.

    The run brings all that the page draws. Its data set is one that no request may name, so
    nothing can train or score it.
    """
    flat, unit, settings = _for_the_page(file)
    features = file.feature_names or ["x1", "x2"][: file.n_features]
    names = [*features, file.source.label_name if file.source else "y"]
    spots = _PLANE[:, : file.n_features]
    y = np.linspace(-2, 2, len(spots)) if file.target else np.zeros(len(spots), int)
    own = _points(file, unit, names, spots, y, training=1)
    problem = Problem(settings.replace(dataset="own", own=own))
    model = problem.model
    opened = _run(settings, flat)
    [run] = opened["runs"]
    run["settings"]["dataset"] = "no-points"
    run["data"] = problem.for_browser() | {"labels": [], "training": 0}
    folded = model.meter(model.pad(spots))(model.unpack(flat)).get("folded")
    run["frames"] = [{"epoch": 0, "state": run["segments"][0]["state"], "folded": folded}]
    return opened


def open_with_points(file: ModelFile, X: Floats, y: Targets, names: list[str]) -> dict[str, Any]:
    """The same on the rows ``X`` and ``y``, in the model's own units. Classes count from 0.

    The ``names`` are the features', and then that of ``y``.
    """
    flat, unit, settings = _for_the_page(file)
    offsets, scales = _units(file, unit)
    notes = [say("files.held_out")]
    kept = sample_rows(y, notes)
    train, test = hold_out(strata(y[kept]))
    y = file.target.standardised(y) if file.target else y
    order = kept[np.concatenate([train, test])]
    own = _points(file, unit, names, (X[order] - offsets) / scales, y[order], len(train))
    return _run(settings.replace(dataset="own", own=own), flat, *notes)


def _units(file: ModelFile, unit: float | None) -> tuple[Floats, Floats]:
    """Each axis's offset and scale."""
    scales = np.array(file.source.scales if file.source else file.lengths or [1] * file.n_features)
    return (
        (scales * file.origin[: file.n_features], scales * unit) if unit else (0 * scales, scales)
    )


def _points(
    file: ModelFile, unit: float | None, names: list[str], X: Floats, y: Targets, training: int
) -> OwnData:
    """``X`` and any targets are on the page's scale."""
    *features, label = (name[:LONGEST_NAME] for name in names)
    labelling: dict[str, Any] = {}
    if file.target:
        labelling = {
            "targets": y.astype(np.float32),
            "target": Axis(name=label, **dict(file.target)),
        }
    elif file.classes:
        labelling = {
            "labels": y.tolist(),
            "classes": [str(name)[:LONGEST_NAME] for name in file.classes],
        }
    try:
        return OwnData(
            name="notebook",
            points=np.pad(X, [(0, 0), (0, 2 - X.shape[1])]).astype(np.float32).ravel(),
            training=training,
            axes=[
                Axis(name=name, offset=offset, scale=scale)
                for name, offset, scale in zip(features, *_units(file, unit), strict=True)
            ],
            **labelling,
        )
    except ValidationError as error:
        raise FileError(say("files.points_past_limits", why=explain(error))) from None


def _run(settings: Settings, flat: Floats, *notes: str) -> dict[str, Any]:
    segment = Segment.first(settings, Checkpoint.fresh(flat, settings.optimizer).state)
    return {
        "runs": [{"settings": settings.model_dump(), "segments": [segment.model_dump()]}],
        "epoch": 0,
        "display": Display().model_dump(),
        "problems": list(notes),
    }


@np.errstate(all="ignore")  # a state that overflows is refused below
def _for_the_page(file: ModelFile) -> tuple[Floats, float | None, Settings]:
    if file.n_features > 2 or (file.n_features == 1 and not file.target):
        raise FileError(say("files.features", features=file.n_features))
    if len(file.origin) == 1:
        raise FileError(say("files.on_a_line"))
    flat, unit = _on_the_pages_scale(file)
    try:
        settings = _settings(file, unit)
    except ValidationError as error:
        raise FileError(say("files.past_limits", why=explain(error))) from None
    if not np.isfinite(flat @ flat):
        raise FileError(say("files.large_numbers"))
    return flat, unit, settings


def _on_the_pages_scale(file: ModelFile) -> tuple[Any, float | None]:
    """The flat parameters, and the length that has become 1 if the model had to be rescaled."""
    parameters = file.model.unpack(np.array(file.state))
    origin, unit = np.array(file.origin), file.spread / (SPREAD * np.sqrt(file.n_features))
    if file.lengths:  # it was trained on that scale
        return parameters.flat.astype(np.float32), 1
    if 0.8 < unit < 1.2 and np.linalg.norm(origin) < 0.5:
        parameters.centers += origin
        parameters.bias -= parameters.weights @ origin
        return parameters.flat.astype(np.float32), None
    parameters.centers /= unit
    parameters.vectors /= np.array([unit] * len(origin) + [1, 1])[file.model.columns]
    parameters.weights *= unit
    return parameters.flat.astype(np.float32), unit


def _settings(file: ModelFile, unit: float | None) -> Settings:
    task: dict[str, Any] = {"lr": USUAL_RATES[file.optimizer]}
    if file.target:  # see automatic_rates
        slower = 1 if OPTIMIZERS[file.optimizer].adaptive else np.clip(file.overlap or 0, 10, 100)
        dataset = "wave" if file.n_features == 1 else "plane"
        task = {"task": "regress", "dataset": dataset, "lr": float(f"{task['lr'] / slower:.1g}")}
    if file.lengths:
        decay = max(1, file.epoch)  # unless its arguments give a number
        task = TASKS["generate"]["usual"] | {"task": "generate", "decay": min(decay, MAX_EPOCH)}
    shape: dict[str, Any] = {
        "gaussians": file.n_gaussians,
        "steps": file.n_steps,
        "h": None if file.step_size == 1 / file.n_steps else file.step_size,
        "gamma": file.gamma * (unit or 1) ** 2,
        "integrator": file.integrator,
        "elements": file.elements,
        "knots": file.n_knots,
        "optimizer": file.optimizer,
        "extra": len(file.origin) - 2,
        "classes": max(3, len(file.classes)),
    }
    settings = Settings(**task | shape)
    # These only say how training would go on, so one that the page lacks is no reason to refuse.
    for name in (*LIVE, "change", "seed", "momentum", "schedule", "decay", "pairing", "churn"):
        with suppress(ValidationError):
            settings = settings.replace(**{name: file.arguments.get(SETTINGS[name].argument)})
    if unit and not file.lengths:  # these were lengths in the model's own unit
        return settings.replace(jitter=0, change=None if settings.change else settings.change)
    return settings

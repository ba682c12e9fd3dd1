"""What a set of page settings means to the core: its data, its model and its recipe."""

from functools import lru_cache
from typing import Any

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.data.datasets import ALL_DATASETS, HELD_OUT_POINTS, Sample, Source, mislabel
from vfnn_core.data.streams import Stream
from vfnn_core.model.layered import LayeredModel
from vfnn_core.model.rich_fields import columns
from vfnn_core.model.vfnn import Model
from vfnn_core.training.initialization import initial_parameters
from vfnn_core.training.loop import Checkpoint, Recipe, state_size
from vfnn_core.training.regularizers import switched_on

from .settings import SETTINGS, Settings
from .wire import RefusedError, encode

LOSS_LIMIT = 50.0
"""On the page's scaled data, a loss this high means that the run is flying apart."""
INIT_SCALE = 1.0


class Problem:
    def __init__(self, settings: Settings, draw: int = 0) -> None:
        """Each ``draw`` from 1 has fresh training points or, for own data, a bootstrap sample."""
        self.settings, own, seed = settings, settings.own, settings.seed
        self.n_classes = (
            len(own.classes) if own else ALL_DATASETS[settings.dataset].classes or settings.classes
        )
        source = Source(settings.dataset, settings.samples, settings.noise, seed, self.n_classes)
        (X, y), self.test = own.split() if own else _data(source, draw)
        if own and draw:
            rows = Stream.FRESH_DATA.generator(seed, draw).integers(len(y), size=len(y))
            X, y = X[rows], y[rows]
        self._true_labels = y
        if settings.flip:
            y = mislabel(y, settings.flip, self.n_classes, Stream.FLIPS.generator(seed, draw))
        self.train = X, y
        used = settings.in_effect()
        # The perceptron's rule takes one point at a time, and nothing else.
        batch, optimizer = used.get("batch", 1), used.get("optimizer", "gd")
        regularizers = switched_on({SETTINGS[name].argument: used[name] for name in used})
        self.recipe = Recipe(settings.lr, batch, settings.seed, optimizer, regularizers, LOSS_LIMIT)
        self.model = self._model()
        if isinstance(model := self.model, Model):
            self.train, self.test = ((model.pad(X), y) for X, y in (self.train, self.test))

    def _model(self) -> Model | LayeredModel:
        settings = self.settings
        if settings.model == "vfnn":
            return Model.of(estimator_arguments(settings), 2 + settings.extra, self.n_classes)
        return LayeredModel(
            self.n_classes,
            settings.degree if settings.model == "polynomial" else 1,
            (settings.width,) * settings.layers if settings.model == "mlp" else (),
            settings.activation,
            perceptron=settings.model == "perceptron",
        )

    @property
    def data_arguments(self) -> dict[str, Any]:
        """For ``make_dataset``."""
        settings = self.settings
        return {
            "name": settings.dataset,
            "n_samples": settings.samples,
            "noise": settings.noise,
            "flip": settings.flip,
            "random_state": settings.seed,
            "n_classes": None if ALL_DATASETS[settings.dataset].classes else settings.classes,
        }

    def initial_checkpoint(self) -> Checkpoint:
        parameters = initial_parameters(
            self.model, self.train[0], self.recipe.seed, INIT_SCALE, as_given=True
        )
        return Checkpoint.fresh(parameters, self.recipe.optimizer)

    def check_state(self, field: str, state: Floats | None) -> None:
        size = state_size(self.model, self.recipe.optimizer)
        if state is not None and len(state) != size:
            raise RefusedError(f"{field}: must hold {size} numbers; it holds {len(state)}")

    def for_browser(self) -> dict[str, Any]:
        """What the page needs in order to draw: the points, training ones first, and the model."""
        (X, y), (X_test, y_test) = self.train, self.test
        described = {
            "points": encode(np.vstack([X, X_test])[:, :2]),
            "labels": np.concatenate([y, y_test]).tolist(),
            "training": len(X),
            "flipped": {
                int(i): int(self._true_labels[i]) for i in np.flatnonzero(y != self._true_labels)
            },
            "shape": self._shape(),
            "parameters": self.model.n_parameters,
        }
        if self.settings.own:
            return described | self.settings.own.model_dump(include={"classes", "axes"})
        return described | {
            "usualNoise": ALL_DATASETS[self.settings.dataset].noise,
            "classes": [f"class {label}" for label in range(self.n_classes)],
            "axes": None,
        }

    def _shape(self) -> dict[str, Any]:
        """The settings that make the model, and what follows from them."""
        model, used = self.model, self.settings.in_effect()
        shape = {name: used[name] for name in used if SETTINGS[name].effect == "model"}
        shape |= {"layout": model.spans, "outputs": model.n_outputs, "dims": model.n_dims}
        if isinstance(model, LayeredModel):
            return shape | {"sizes": model.sizes, "degree": model.degree}
        return shape | {
            "h": model.step_size,
            "columns": [columns(model).start, columns(model).stop],
        }


def estimator_arguments(settings: Settings) -> dict[str, Any]:
    """With these, ``VFNNClassifier`` makes the same run."""
    rows = SETTINGS.items()
    given = {row.argument: getattr(settings, name) for name, row in rows if row.argument}
    return given | {"init_scale": INIT_SCALE, "start": "playground"}


@lru_cache(maxsize=128)
def _data(source: Source, draw: int) -> tuple[Sample, Sample]:
    stream = Stream.FRESH_DATA if draw else Stream.TRAINING_DATA
    X, y = source.sample(source.n_samples, stream.generator(source.seed, draw))
    X_test, y_test = source.sample(HELD_OUT_POINTS, Stream.HELD_OUT_DATA.generator(source.seed))
    return (X.astype(np.float32), y), (X_test.astype(np.float32), y_test)

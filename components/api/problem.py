"""What a set of page settings means to the core: a task with its data, a model and a method."""

from typing import Any

from vfnn_core.arrays import Floats
from vfnn_core.data.datasets import Sample
from vfnn_core.training.loop import Checkpoint, Recipe, state_size
from vfnn_core.training.regularizers import switched_on
from vfnn_core.training.scoring import Scorer

from .exact import ExactPolynomial
from .labelled_points import LabelledPoints
from .models import MODELS
from .numeric_points import NumericPoints
from .settings import SETTINGS, Settings
from .unlabelled_points import UnlabelledPoints
from .wire import RefusedError

LOSS_LIMIT = 50.0
"""On the page's scaled data, a loss this high means that the run is flying apart."""

LINE_STARTS = {"start_w": 0, "start_b": -1}
"""The settings that place a line's start, each with its place among the parameters."""

_POINTS: dict[str, Any] = {
    "classify": LabelledPoints,
    "regress": NumericPoints,
    "generate": UnlabelledPoints,
}


class Problem:
    def __init__(self, settings: Settings, draw: int = 0, fold: int = 0) -> None:
        """Each ``draw`` from 1 has other training points of the same kind. See ``TrainRequest``."""
        self.settings, self.data = settings, _POINTS[settings.task](settings, draw, fold)
        task, used = self.data.task, settings.in_effect()
        self.model = MODELS[settings.model](settings, task.n_outputs)
        self.train, self.test = self.padded(self.data.train), self.padded(self.data.test)
        regularizers = switched_on({SETTINGS[name].argument: used[name] for name in used})
        batch, optimizer = settings.batch_in_effect, used.get("optimizer", "gd")
        method = {name: used[name] for name in ("momentum", "schedule", "decay") if name in used}
        self.recipe = Recipe(
            task, settings.lr, batch, settings.seed, optimizer, regularizers, LOSS_LIMIT, **method
        )

    def padded(self, sample: Sample) -> Sample:
        return self.model.pad(sample[0]), sample[1]

    def scorer(self, sample: Sample) -> Scorer:
        return Scorer(self.model, self.recipe.task, *self.padded(sample))

    @property
    def solved(self) -> bool:
        """It starts at its minimum, and every epoch is the same."""
        return isinstance(self.model, ExactPolynomial)

    def initial_checkpoint(self) -> Checkpoint:
        if isinstance(self.model, ExactPolynomial):
            return Checkpoint(
                0, self.model.solution(*self.train, self.settings.l2, self.settings.l1)
            )
        parameters = self.model.start(self.train[0], self.recipe.seed, self.settings.init)
        for name, place in LINE_STARTS.items():
            if (given := self.settings.in_effect().get(name)) is not None:
                parameters[place] = given
        return Checkpoint.fresh(parameters, self.recipe.optimizer)

    def check_state(self, field: str, state: Floats | None) -> None:
        size = (1 + self.solved) * state_size(self.model, self.recipe.optimizer)
        if state is not None and len(state) != size:
            raise RefusedError(f"{field}: must hold {size} numbers; it holds {len(state)}")

    def for_browser(self) -> dict[str, Any]:
        """What the page needs in order to draw: the data, and the model's shape."""
        used = self.settings.in_effect()
        shape = {name: used[name] for name in used if SETTINGS[name].effect == "model"}
        shape |= {"task": self.settings.task, "inputs": self.settings.n_inputs}
        described = {"shape": shape | self.model.describe(), "parameters": self.model.n_parameters}
        return self.data.for_browser() | described | {"batches": self.settings.n_batches}

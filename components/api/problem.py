"""What a set of page settings means to the core: a task with its data, a model and a method."""

from typing import Any

from vfnn_core.arrays import Floats
from vfnn_core.data.datasets import Sample
from vfnn_core.training.loop import Checkpoint, Recipe, state_size
from vfnn_core.training.regularizers import switched_on
from vfnn_core.training.scoring import Scorer

from .labelled_points import LabelledPoints
from .models import INIT_SCALE, MODELS
from .settings import SETTINGS, Settings
from .wire import RefusedError

LOSS_LIMIT = 50.0
"""On the page's scaled data, a loss this high means that the run is flying apart."""


class Problem:
    def __init__(self, settings: Settings, draw: int = 0) -> None:
        """Each ``draw`` from 1 has other training points of the same kind."""
        self.settings, self.data = settings, LabelledPoints(settings, draw)
        task, used = self.data.task, settings.in_effect()
        self.model = MODELS[settings.model](settings, task.n_outputs)
        self.train, self.test = self.padded(self.data.train), self.padded(self.data.test)
        regularizers = switched_on({SETTINGS[name].argument: used[name] for name in used})
        batch, optimizer = settings.batch_in_effect, used.get("optimizer", "gd")
        self.recipe = Recipe(
            task, settings.lr, batch, settings.seed, optimizer, regularizers, LOSS_LIMIT
        )

    def padded(self, sample: Sample) -> Sample:
        return self.model.pad(sample[0]), sample[1]

    def scorer(self, sample: Sample) -> Scorer:
        return Scorer(self.model, self.recipe.task, *self.padded(sample))

    def initial_checkpoint(self) -> Checkpoint:
        parameters = self.model.start(self.train[0], self.recipe.seed, INIT_SCALE)
        return Checkpoint.fresh(parameters, self.recipe.optimizer)

    def check_state(self, field: str, state: Floats | None) -> None:
        size = state_size(self.model, self.recipe.optimizer)
        if state is not None and len(state) != size:
            raise RefusedError(f"{field}: must hold {size} numbers; it holds {len(state)}")

    def for_browser(self) -> dict[str, Any]:
        """What the page needs in order to draw: the data, and the model's shape."""
        used = self.settings.in_effect()
        shape = {name: used[name] for name in used if SETTINGS[name].effect == "model"}
        described = {"shape": shape | self.model.describe(), "parameters": self.model.n_parameters}
        return self.data.for_browser() | described

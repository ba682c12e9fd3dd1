"""What the page needs of any task's points."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from vfnn_core.arrays import Floats
from vfnn_core.data.datasets import Sample
from vfnn_core.model.base import Model
from vfnn_core.model.layout import Parameters
from vfnn_core.tasks.base import Task


class Points(ABC):
    """A subclass is made from the settings, a ``draw`` and a ``fold``; see ``TrainRequest``."""

    task: Task
    train: Sample
    test: Sample

    @abstractmethod
    def final(self) -> Sample:
        """A third draw, which has had no say in training or in any choice."""

    @property
    @abstractmethod
    def arguments(self) -> dict[str, Any]:
        """For ``make_dataset``."""

    @abstractmethod
    def for_browser(self) -> dict[str, Any]:
        """The training points come first."""

    def meter(self, model: Model, unseen: Floats) -> Callable[[Parameters], dict[str, float]]:
        """Takes the figures that need more than the model's outputs at the ``unseen`` rows."""
        return lambda _: {}

"""Experiment 5: the network beside naive Bayes, an SVM and shallow networks of equal size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..tasks.classification import Classification
from .baselines import BayesFit, SvmFit
from .data import Shape, Tables
from .jobs import Fit, Job
from .networks import DEFAULTS, as_in_dissertation, dissertation_model, with_defaults
from .protocols import Protocol
from .scores import SCORES
from .shallow import ShallowFit, hidden_units, shallow_model

VFNN, SHALLOW, SVM, BAYES = "VFNN", "Shallow network", "SVM", "Naive Bayes"
DISSERTATION, OURS = "dissertation", "our defaults"


class Tuning(NamedTuple):
    gaussians: int
    batch_size: int
    learning_rate: float


# By columns and class counts, which tell the tables apart whatever their files are called.
_TUNED: dict[tuple[int, ...], Tuning] = {
    (4, 610, 762): Tuning(20, 987, 0.2575),  # Banknote
    (34, 126, 225): Tuning(33, 280, 0.7525),  # Ionosphere
    (6, 42, 48): Tuning(21, 64, 0.2575),  # Cryotherapy
    (7, 19, 71): Tuning(3, 21, 0.01),  # Immunotherapy
    (8, 268, 500): Tuning(40, 368, 0.2575),  # Pima
}


def tuned(shape: Shape) -> Tuning | None:
    """What the dissertation chose, if the table is one of its five."""
    return _TUNED.get((shape.n_features, *sorted(shape.class_counts)))


def _typical(shape: Shape, protocol: Protocol) -> Tuning:
    """The medians of those choices, relative to the table's size."""
    return Tuning(int(protocol.capped(3.5 * shape.n_features)), int(0.9 * shape.n_train), 0.2575)


@dataclass(frozen=True, kw_only=True)
class ModelJob(Job):
    """A field is 0 or empty where it does not apply, or where the model's own default holds."""

    MEASURES = SCORES
    table: str
    model: str
    settings: str = ""
    units: int = 0
    """Gaussians, or hidden units."""
    parameters: int = 0
    batch_size: int = 0
    learning_rate: float = 0
    epochs: int = 0

    def prepare(self, tables: Tables) -> Fit:
        table = tables[self.table]
        if self.model == VFNN and self.settings == OURS:
            return with_defaults(table, self.seed)
        if self.model == VFNN:
            settings = (self.units, self.batch_size, self.learning_rate, self.epochs)
            return as_in_dissertation(table, self.seed, *settings)
        split = table.split(self.seed, "standard")
        if self.model == SHALLOW:
            return ShallowFit(split, self.units, self.epochs, self.seed)
        return SvmFit(split) if self.model == SVM else BayesFit(split)


def _equals(shape: Shape, settings: str, tuning: Tuning, epochs: int) -> list[ModelJob]:
    """A vector field network, and the shallow one of its size and epochs."""
    n_outputs = Classification(len(shape.class_counts)).n_outputs
    model = dissertation_model(tuning.gaussians, shape.n_features, n_outputs)
    hidden = hidden_units(model.n_parameters, shape.n_features, n_outputs)
    size = shallow_model(hidden, shape.n_features, n_outputs).n_parameters
    shared = ModelJob(seed=0, table=shape.name, model=VFNN, settings=settings, epochs=epochs)
    field = replace(shared, units=tuning.gaussians, parameters=model.n_parameters)
    return [
        replace(field, batch_size=tuning.batch_size, learning_rate=tuning.learning_rate),
        replace(shared, model=SHALLOW, units=hidden, parameters=size),
    ]


def plan(protocol: Protocol, shapes: Sequence[Shape]) -> list[ModelJob]:
    """For one seed, every model gets the same split."""
    seeds, epochs = protocol.comparison
    jobs = []
    for shape in shapes:
        models = [
            *_equals(shape, DISSERTATION, tuned(shape) or _typical(shape, protocol), epochs),
            *_equals(shape, OURS, Tuning(DEFAULTS.n_gaussians, 0, 0), DEFAULTS.max_epochs),
            *(ModelJob(seed=0, table=shape.name, model=model) for model in (SVM, BAYES)),
        ]
        jobs += [replace(job, seed=seed) for seed in range(seeds) for job in models]
    return jobs

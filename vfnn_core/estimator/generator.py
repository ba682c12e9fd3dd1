"""The field as a scikit-learn density estimator that can draw new rows."""

import math
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import DensityMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..arguments import (
    NUMBER,
    POSITIVE,
    argument,
    check,
    check_arguments,
    one_of,
    resolve_seed,
    whole,
)
from ..arrays import Floats
from ..data.datasets import SPREAD
from ..data.scaling import Extent, is_constant
from ..data.streams import Stream
from ..model.generative import GenerativeModel
from ..model.layout import Parameters
from ..tasks.base import Task
from ..tasks.generation import PAIRINGS, PAIRS, Generation
from ..training.loop import Checkpoint
from ..training.optimizers import OPTIMIZERS
from ..training.schedules import SCHEDULES
from .arguments import STEPS
from .base import BaseVFNN
from .file import ModelFile
from .fitted import Fitted, finite
from .rows import Rows

_UPDATES, _FEWEST_EPOCHS = 1500, 8


@dataclass(eq=False, repr=False)
class VFNNGenerator(DensityMixin, BaseVFNN):
    """A learned field of gaussians carries noise to the data. It is trained by flow matching.

    It scales each column to a standard deviation of 1.25 itself, so their units do not matter.
    ``gamma``, ``jitter``, ``max_change`` and the penalties apply on that scale.

    Parameters
    ----------
    pairing : {"nearest", "random"}
        How noise and rows are paired for training. "nearest" gives straighter paths.
    churn : float
        Above 0, ``sample`` follows a diffusion in place of the flow. It needs ``pairing="random"``.
    n_steps, integrator
        Training takes no steps, so these two and ``churn`` may be changed after ``fit``.
    gamma : float or "scale"
        "scale" is 8 for one or two columns, and less for more.
    max_epochs, decay : int or "auto"
        "auto" is as many epochs as make 1500 updates.
    start : {"auto", "playground"}
        "playground" takes ``X`` as it is, without scaling it.

    The other parameters are those of ``VFNNClassifier``, with other defaults.

    Attributes
    ----------
    centers_, vectors_, gamma_, n_iter_, validation_losses_
        As in ``VFNNClassifier``.
    loss_curve_ : list of float
        The mean of ‖K(x, t) − (x₁ − x₀)‖² over each epoch's pairs. It never reaches 0.
    """

    n_gaussians: int = argument(128, whole(1))
    _: KW_ONLY
    pairing: str = argument("nearest", one_of(*PAIRINGS))
    churn: float = argument(0.0, NUMBER)
    n_steps: int = argument(16, STEPS)
    n_knots: int = argument(8, whole(1))
    optimizer: str = argument("adam", one_of(*OPTIMIZERS))
    learning_rate: float = argument(0.04, POSITIVE)
    schedule: str = argument("cosine", one_of(*SCHEDULES))
    batch_size: int | None = argument(PAIRS, whole(1), one_of(None))
    max_epochs: int | str = argument("auto", whole(0), one_of("auto"))  # type: ignore[assignment]
    decay: int | str = argument("auto", whole(1), one_of("auto"))  # type: ignore[assignment]
    n_iter_no_change: int = argument(200, whole(1))
    _kind = "Generator"

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Train from the start. ``y`` is ignored."""
        self._forget()
        return self._learn(X, anew=True)

    def partial_fit(self, X: ArrayLike, y: object = None) -> Self:
        """Train one epoch more. The first call fixes the model's shape, and the columns' scales."""
        return self._learn(X, anew=False)

    def sample(
        self, n_samples: int = 1, random_state: int | np.random.RandomState | None = None
    ) -> Floats:
        """New rows, (n_samples, n_features)."""
        return self._sampled(n_samples, random_state, -1)

    def sample_paths(
        self, n_samples: int = 1, random_state: int | np.random.RandomState | None = None
    ) -> Floats:
        """The same rows on their way from the noise, (n_steps + 1, n_samples, n_features)."""
        return self._sampled(n_samples, random_state, slice(None)).swapaxes(0, 1)

    def score_samples(self, X: ArrayLike) -> Floats:
        """The log-density at each row, of the exact flow: the limit of many steps."""

        def log_density(network: Any, parameters: Parameters, x: Floats) -> Floats:
            return network.log_density(parameters, x)

        return self._apply(X, log_density) - np.log(self._fitted.scales).sum()

    def score(self, X: ArrayLike, y: object = None) -> float:
        """The total log-density of the rows."""
        return float(self.score_samples(X).sum())

    def to_file(self, **targets: Any) -> ModelFile:
        """What ``save`` writes."""
        return super().to_file()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64"]
        return tags

    @property
    def _fitted(self) -> Fitted:
        """With the steps that are asked for now."""
        steps = {"n_steps": self.n_steps, "step_size": 1 / self.n_steps}
        model = replace(self._trained.model, **steps, integrator=self.integrator)  # type: ignore[arg-type]
        return replace(self._trained, model=model)

    @_fitted.setter
    def _fitted(self, fitted: Fitted) -> None:
        self._trained = fitted

    def _check_churn(self) -> None:
        if self.churn and self._trained_pairing != "random":
            raise ValueError(
                'churn holds only for a field that was trained with pairing="random". '
                "Fit with that pairing, or set churn=0."
            )

    def _learn(self, X: ArrayLike, *, anew: bool) -> Self:
        points: Any = self._checked(X, None, anew=anew)
        self._trained_pairing = self.pairing
        self._check_churn()
        rows = Rows(points.astype(float), np.zeros(len(points), np.intp), None)
        self._train(Generation.of(points, self.pairing), rows, anew=anew)
        return self

    def _sampled(self, count: int, random_state: Any, stops: int | slice) -> Floats:
        check_is_fitted(self)
        check_arguments(self)
        check("n_samples", count, whole(1))
        self._check_churn()
        fitted, rng = self._fitted, Stream.SAMPLES.generator(resolve_seed(random_state))

        def carried(network: Any, parameters: Parameters, x: Floats) -> Floats:
            path = network.sampling_path(
                parameters, x, float(self.churn), lambda _: SPREAD * rng.standard_normal(x.shape)
            )
            return fitted.uncentered(path.transpose(2, 0, 1)[:, stops])

        noise = SPREAD * rng.standard_normal((count, self.n_features_in_))
        return finite(fitted.apply(carried, fitted.uncentered(noise)))

    def _start(self, task: Task, rows: Rows, seed: int) -> Fitted:
        n_dims = rows.X.shape[1]
        lengths = (
            np.ones(n_dims) if self.start == "playground" else self._deviations(rows.X) / SPREAD
        )
        origin = (rows.X / lengths).mean(axis=0) * (self.start != "playground")
        gamma = min(8, 32 / n_dims**2) if self.gamma == "scale" else self.gamma
        model = GenerativeModel.of(vars(self) | {"gamma": gamma}, n_dims, n_dims)
        parameters = model.start((rows.X / lengths - origin).astype(np.float32), seed)
        start, extent = (
            Checkpoint.fresh(parameters, self.optimizer),
            Extent(origin, SPREAD * n_dims**0.5),
        )
        return Fitted(model, start, extent, self.optimizer, seed, lengths=lengths.tolist())

    def _deviations(self, X: Floats) -> Floats:
        if len(X) == 1:
            raise ValueError("A generator cannot learn a density from 1 sample. Give it more rows.")
        names = getattr(self, "feature_names_in_", range(X.shape[1]))
        if constant := [name for name, each in zip(names, X.T, strict=True) if is_constant(each)]:
            raise ValueError(
                f"Column {constant[0]!r} of X is the same in every row, so X has no density. "
                + (
                    "Leave that column out."
                    if len(constant) < len(names)
                    else "All its rows are equal."
                )
            )
        sizes = abs(X).max(axis=0)  # squares of the values themselves may overflow
        return (X / sizes).std(axis=0) * sizes

    def _epochs(self, given: Any, rows: Rows) -> int:
        batches = math.ceil(len(rows.y) / (self.batch_size or len(rows.y)))
        return max(_FEWEST_EPOCHS, math.ceil(_UPDATES / batches)) if given == "auto" else int(given)

    def _read_targets(self, file: ModelFile) -> None:
        """It has none, but its pairs took their place."""
        self._trained_pairing = self.pairing

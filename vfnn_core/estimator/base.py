"""What the estimators share: the arguments, training, the flow of points, and the file."""

import math
import os
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted, validate_data
from tqdm import trange

from ..arguments import NUMBER, Rule, check, check_arguments, resolve_seed
from ..arrays import Floats, Labels, Targets
from ..documents import FileError, read_document, validate
from ..files import write_whole
from ..tasks.base import Task
from ..training.early_stopping import set_aside, until_no_gain
from ..training.loop import DivergenceError, Recipe, Trainer
from ..training.regularizers import switched_on
from ..training.scoring import Scorer
from .arguments import Arguments
from .file import FORMAT, FORMAT_VERSION, ModelFile, savable
from .fitted import Computation, Fitted, finite
from .rows import Rows

_FLOW_TIME = Rule("a flow time from 0 to 1", lambda v: NUMBER.allows(v) and v <= 1)
_MOST_EMPHASIS = 2
"""Of one update. A longer one, for a batch of a rare class, would make training unstable."""
_T = TypeVar("_T")


def load_with(make: Callable[[ModelFile], _T], path: str | os.PathLike[str]) -> _T:
    try:
        document = read_document(Path(path).read_bytes(), {FORMAT: FORMAT_VERSION})
        return make(validate(ModelFile, document))
    except FileError as error:
        raise ValueError(f"{os.fspath(path)} was not loaded: {error}.") from None


class BaseVFNN(Arguments, ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """A subclass chooses the task, and gives the model's ``_start``.

    Its ``fit`` calls ``_forget``, ``_checked`` and ``_train``. Its ``to_file`` adds what it
    knows of the targets, and its ``_read_targets`` takes that back.
    """

    _kind: ClassVar[str]
    """See ``ModelFile.kind``."""
    _other_cure: ClassVar[str] = ""
    """For divergence, beside a lower rate."""
    _fitted: Fitted
    loss_curve_: list[float]
    validation_losses_: list[float]

    def transform(self, X: ArrayLike) -> Floats:
        """x̃: where the field carries each row."""
        return self._apply(X, lambda net, p, x: self._fitted.uncentered(net.flow(p, x).T))

    def trajectory(self, X: ArrayLike) -> Floats:
        """Each row before the first step and after every one, (n_steps + 1, rows, dimensions).

        The first entry is ``X``, with zeros for any ``extra_dims``. The last is ``transform(X)``.
        """
        return self._apply(
            X, lambda net, p, x: self._fitted.uncentered(net.path(p, x).transpose(2, 0, 1))
        ).swapaxes(0, 1)

    def field(self, X: ArrayLike, t: float = 0) -> Floats:
        """K at each row, (rows, dimensions), at the flow time ``t`` from 0 to 1.

        The rows may include the ``extra_dims``, as those of ``trajectory`` do.
        """
        check_is_fitted(self)
        check("t", t, _FLOW_TIME)
        fitted = self._fitted
        rows = check_array(X, input_name="X")
        # Points on the way are bare arrays, even where the model knows its columns' names.
        named = hasattr(X, "columns") and rows.shape[1] == self.n_features_in_
        if named or rows.shape[1] not in (self.n_features_in_, fitted.model.n_dims):
            rows = validate_data(self, X, reset=False)
        return fitted.apply(
            lambda net, p, x: finite(fitted.unscaled(net.field(p, float(t), x).T)), rows
        )

    def jacobian(self, X: ArrayLike) -> Floats:
        """The derivative of ``transform`` at each row, (rows, dimensions, dimensions).

        The map folds where its determinant is not positive.
        """
        found = self._apply(X, lambda net, p, x: net.jacobian(p, x).transpose(2, 0, 1))
        return found * (self._fitted.scales[:, None] / self._fitted.scales).astype(found.dtype)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fitted model as JSON. If that fails, the file that was there stays whole."""
        file = self.to_file()
        unused = {name for name in ("source", "lengths") if not getattr(file, name)}
        write_whole({Path(path): file.model_dump_json(exclude=unused).encode()})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read what ``save`` wrote. It predicts, and trains on, exactly as the original.

        A model from ``vfnn fit`` takes its table's own units, and scales the columns itself.
        """
        return load_with(cls.from_file, path)

    def to_file(self, **targets: Any) -> ModelFile:
        """What ``save`` writes. ``targets`` are the file's fields that depend on the task."""
        check_is_fitted(self)
        check_arguments(self)
        arguments = self.get_params()
        if isinstance(self.random_state, np.random.RandomState):
            arguments["random_state"] = self._fitted.seed
        names = getattr(self, "feature_names_in_", None)
        return self._fitted.to_file(
            arguments={name: savable(value) for name, value in arguments.items()},
            feature_names=None if names is None else names.tolist(),
            n_features=self.n_features_in_,
            loss_curve=self.loss_curve_,
            validation_losses=self.validation_losses_,
            **targets,
        )

    @classmethod
    def from_file(cls, file: ModelFile) -> Self:
        """The estimator that ``to_file`` describes."""
        if (kind := file.kind) != cls._kind:
            raise FileError(f"it holds a {kind.lower()}. Open it with VFNN{kind}.load")
        try:
            self = cls().set_params(**file.constructor_arguments)
            check_arguments(self)
        except ValueError as error:
            raise FileError(f"it is damaged (arguments: {error})") from None
        self.loss_curve_ = list(file.loss_curve)
        self.validation_losses_ = list(file.validation_losses)
        self.n_features_in_ = file.n_features
        if file.feature_names is not None:
            self.feature_names_in_ = np.array(file.feature_names, object)
        self._read_targets(file)
        self._adopt(Fitted.from_file(file))
        return self

    def without_scaling(self) -> tuple[Self, list[float] | None]:
        """A model from ``vfnn fit`` scales its columns. Gives one that does not, and the scales."""
        check_is_fitted(self)
        bare, source = copy(self), self._fitted.source
        bare._adopt(replace(self._fitted, source=None))
        return bare, source.scales if source else None

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "centers_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _read_targets(self, file: ModelFile) -> None:
        raise NotImplementedError

    def _prepared(self, rows: Rows) -> Rows:
        return rows

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            del self.__dict__[name]

    def _checked(self, X: ArrayLike, y: Any, *, anew: bool) -> tuple[Floats, Targets]:
        """Checks the arguments and the data, for ``fit`` (anew) or for ``partial_fit``."""
        check_arguments(self)
        first = not self.__sklearn_is_fitted__()
        if self.early_stopping and not anew:
            raise ValueError(
                "partial_fit cannot stop early. Set early_stopping=False, or call fit."
            )
        if not first and self.optimizer != self._fitted.optimizer:
            raise ValueError("optimizer cannot change between calls to partial_fit; call fit.")
        dtype = [np.float64, np.float32] if first else self._fitted.extent.origin.dtype
        return validate_data(self, X, y, dtype=dtype, reset=first)

    def _train(self, task: Task, rows: Rows, emphasis: float = 1.0, *, anew: bool) -> None:
        """For ``max_epochs`` if anew, or else one epoch. See ``Recipe`` for the emphasis."""
        rows = self._prepared(rows)
        train: Labels | slice = slice(None)
        if self.__sklearn_is_fitted__():
            fitted = self._fitted
        else:
            seed = resolve_seed(self.random_state)
            if self.early_stopping:
                train, aside = set_aside(task.strata(rows.y), self.validation_fraction, seed)
            fitted = self._start(task, rows.take(train), seed)
            self.loss_curve_, self.validation_losses_ = [], []
        rows = rows._replace(X=fitted.centered(rows.X))
        judge = Scorer(fitted.model, task, *rows.take(aside)) if self.early_stopping else None
        self._run(fitted, task, rows.take(train), judge, emphasis, anew=anew)

    def _start(self, task: Task, rows: Rows, seed: int) -> Fitted:
        raise NotImplementedError

    def _run(
        self,
        fitted: Fitted,
        task: Task,
        rows: Rows,
        judge: Scorer | None,
        emphasis: float,
        *,
        anew: bool,
    ) -> None:
        model, parts = fitted.model, math.ceil(emphasis / _MOST_EMPHASIS)
        recipe = Recipe(
            task,
            self._rates(fitted, rows),
            self.batch_size,
            fitted.seed,
            self.optimizer,
            switched_on(vars(self), parts),
            emphasis=emphasis / parts,
            momentum=float(self.momentum),
            schedule=self.schedule,
            decay=self._epochs(self.decay, rows),
        )
        trainer = Trainer(model, recipe, rows.X, rows.y, fitted.checkpoint, rows.weights)
        epochs = self._epochs(self.max_epochs, rows) if anew else parts
        progress = trange(epochs, unit="epoch") if self.verbose and anew else range(epochs)
        sample = rows.take(slice(None, None, -(-len(rows.y) // 1000)))
        try:
            if judge:
                losses, self.validation_losses_, kept = until_no_gain(
                    trainer, progress, judge, self.n_iter_no_change
                )
            else:
                losses, kept = [trainer.run_epoch() for _ in progress], trainer.checkpoint
            with np.errstate(all="ignore"):  # the last update has not been checked yet
                last = Scorer(model, task, *sample)(model.unpack(kept.state))
            if not last["loss"] < recipe.loss_limit:
                raise DivergenceError(f"Training diverged at epoch {trainer.epoch}.")
        except DivergenceError as error:
            advice = "Lower learning_rate" + (" or l2" if self.l2 else "")
            raise DivergenceError(f"{error} {advice}{self._other_cure}.") from None
        self.loss_curve_ += losses[::parts]
        self._adopt(replace(fitted, checkpoint=kept))
        self._review(sample)

    def _rates(self, fitted: Fitted, rows: Rows) -> float | Floats:
        return float(self.learning_rate)

    def _epochs(self, given: Any, rows: Rows) -> int:
        """What a value of ``max_epochs`` or ``decay`` stands for."""
        return int(given)

    def _review(self, sample: Rows) -> None:
        """It may warn of what training has led to."""

    def _adopt(self, fitted: Fitted) -> None:
        self._fitted = fitted
        self.centers_, self.vectors_ = fitted.gaussians()
        self.gamma_, self._n_features_out = fitted.model.gamma, fitted.model.n_dims
        self.n_iter_ = len(self.loss_curve_)

    def _apply(self, X: ArrayLike, compute: Computation) -> NDArray[Any]:
        check_is_fitted(self)
        return finite(self._fitted.apply(compute, validate_data(self, X, reset=False)))

"""The network as a scikit-learn estimator."""

import os
import warnings
from collections.abc import Callable
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn import base
from sklearn.metrics import pairwise_distances_argmin_min
from sklearn.utils import Tags, gen_batches
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data
from tqdm.auto import trange

from .arguments import resolve_seed
from .arrays import Floats
from .documents import FileError, read_document, validate
from .heads import likeliest, probabilities
from .initialization import initial_parameters
from .integrators import INTEGRATORS
from .metrics import Scorer
from .model import Model, Network, Parameters
from .model_file import FORMAT, FORMAT_VERSION, ModelFile, Source
from .optimizers import OPTIMIZERS
from .scaling import Extent, automatic_rates
from .training import Checkpoint, DivergenceError, Recipe, Trainer

_COUNT = Interval(Integral, 1, None, closed="left")
_NATURAL = Interval(Integral, 0, None, closed="left")
_POSITIVE = Interval(Real, 0, None, closed="neither")
_BLOCK_NUMBERS = 2**17
"""Prediction works on so many numbers at a time: they fit in the processor's cache."""


class VFNNClassifier(
    base.ClassNamePrefixFeaturesOutMixin,
    base.ClassifierMixin,
    base.TransformerMixin,
    base.BaseEstimator,
):
    """A learned field of gaussians carries the points until planes separate the classes.

    Like ``SVC``, it never rescales columns, and does best on standardised input. It trains in
    float32 or float64, as ``X`` is.

    Parameters
    ----------
    n_gaussians : int
        S, the number of gaussians that add up to the field.
    n_steps : int
        N, the number of steps along the field.
    step_size : float or None
        h. None is 1/N.
    gamma : float or "scale"
        γ in exp(−γ‖x − μ‖²). "scale" is 2 over the sum of the columns' variances.
    l2 : float
        λ, the weight of the penalty Σ‖Vᵢ‖².
    learning_rate : float or "auto"
        "auto" follows the data's size and spread, so that its unit does not matter.
    max_epochs : int
        ``fit`` runs exactly so many epochs.
    batch_size : int or None
        None takes all rows for each update.
    optimizer : {"gd", "momentum", "adam"}
    integrator : {"euler", "rk4"}
    extra_dims : int
        Columns of zeros added to the data, for the field to lift it into.
    init_scale : float or "auto"
        ‖w‖ at the start. "auto" is 1 over the root of the sum of the variances.
    random_state : int, RandomState or None
        An integer starts as the playground does with that seed.
    verbose : bool
        Show a progress bar.

    Attributes
    ----------
    centers_, vectors_ : ndarray of shape (n_gaussians, n_features + extra_dims)
        μ and V, in the coordinates of ``X``.
    coef_, intercept_ : ndarray
        w and b, shaped as in ``LogisticRegression``. They apply to ``transform(X)``.
    gamma_ : float
    classes_ : ndarray
    loss_curve_ : list of float
        The mean cross-entropy met during each epoch, without the penalty.
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "n_gaussians": [_COUNT],
        "n_steps": [_COUNT],
        "step_size": [_POSITIVE, None],
        "gamma": [_POSITIVE, StrOptions({"scale"})],
        "l2": [Interval(Real, 0, None, closed="left")],
        "learning_rate": [_POSITIVE, StrOptions({"auto"})],
        "max_epochs": [_NATURAL],
        "batch_size": [_COUNT, None],
        "optimizer": [StrOptions(set(OPTIMIZERS))],
        "integrator": [StrOptions(set(INTEGRATORS))],
        "extra_dims": [_NATURAL],
        "init_scale": [_POSITIVE, StrOptions({"auto"})],
        "random_state": ["random_state"],
        "verbose": ["verbose"],
    }

    def __init__(
        self,
        n_gaussians: int = 64,
        *,
        n_steps: int = 1,
        step_size: float | None = None,
        gamma: float | str = "scale",
        l2: float = 0.0,
        learning_rate: float | str = "auto",
        max_epochs: int = 500,
        batch_size: int | None = None,
        optimizer: str = "gd",
        integrator: str = "euler",
        extra_dims: int = 0,
        init_scale: float | str = "auto",
        random_state: int | np.random.RandomState | None = None,
        verbose: bool = False,
    ) -> None:
        self.n_gaussians = n_gaussians
        self.n_steps = n_steps
        self.step_size = step_size
        self.gamma = gamma
        self.l2 = l2
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.batch_size = batch_size
        self.optimizer = optimizer
        self.integrator = integrator
        self.extra_dims = extra_dims
        self.init_scale = init_scale
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from the start for exactly ``max_epochs`` epochs."""
        self._forget()
        return self._train(X, y, None, whole=True)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Train one epoch more. ``classes`` lists them all, in case the first ``y`` lacks some.

        The first call fixes the model's shape and starts the centres on its rows.
        """
        return self._train(X, y, classes, whole=False)

    def transform(self, X: ArrayLike) -> Floats:
        """x̃: where the field carries each row."""
        return self._apply(X, lambda net, p, x: self._uncentered(net.flow(p, x).T))

    def decision_function(self, X: ArrayLike) -> Floats:
        """w·x̃ + b: one number a row for two classes, otherwise one for each class."""
        scores = self._apply(X, lambda net, p, x: net.scores(p, x).T)
        return scores.ravel() if len(self.classes_) == 2 else scores

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's probability, in the order of ``classes_``."""
        return self._apply(X, lambda net, p, x: probabilities(net.scores(p, x)).T)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row."""
        return self._apply(X, lambda net, p, x: self.classes_[likeliest(net.scores(p, x))])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fitted model as JSON."""
        unused = None if getattr(self, "_source", None) else {"source"}
        Path(path).write_text(self._to_file().model_dump_json(exclude=unused), "utf-8")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read what ``save`` wrote. It predicts, and trains on, exactly as the original.

        A model from ``vfnn fit`` takes its table's own units, and scales the columns itself.
        """
        try:
            document = read_document(Path(path).read_bytes(), {FORMAT: FORMAT_VERSION})
            return cls._from_file(validate(ModelFile, document))
        except FileError as error:
            raise ValueError(f"{os.fspath(path)} was not loaded: {error}.") from None

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _train(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None, *, whole: bool) -> Self:
        self._validate_params()
        first = not self.__sklearn_is_fitted__()
        dtype = [np.float64, np.float32] if first else self._checkpoint.state.dtype
        rows, labels = validate_data(self, X, y, dtype=dtype, reset=first)
        check_classification_targets(labels)
        if first:
            self._start(rows, np.unique(labels if classes is None else classes))
        elif classes is not None and not np.array_equal(np.unique(classes), self.classes_):
            raise ValueError(f"classes must stay {self.classes_.tolist()}, as at the first call.")
        if len(unknown := np.setdiff1d(labels, self.classes_)):
            raise ValueError(f"y has labels that are not among the classes: {unknown.tolist()}.")
        if self.optimizer != self._optimizer:
            raise ValueError("optimizer cannot change between calls to partial_fit; call fit.")

        rows, indices = self._centered(rows), np.searchsorted(self.classes_, labels)
        recipe = self._recipe(len(rows))
        trainer = Trainer(self._model, recipe, rows, indices, self._checkpoint)
        epochs = self.max_epochs if whole else 1
        progress = trange(epochs, unit="epoch") if self.verbose and whole else range(epochs)
        try:
            losses = [trainer.run_epoch() for _ in progress]
            with np.errstate(all="ignore"):  # the last update has not been checked yet
                last = Scorer(self._model, rows[:1000], indices[:1000])(trainer.parameters)
            if not last.loss < recipe.loss_limit:
                raise DivergenceError(f"Training diverged at epoch {trainer.epoch}.")
        except DivergenceError as error:
            advice = "Lower learning_rate" + (" or l2" if self.l2 else "")
            raise DivergenceError(f"{error} {advice}, or standardise X.") from None
        self.loss_curve_ += losses
        self._adopt(trainer.checkpoint)
        return self

    def _start(self, rows: Floats, classes: NDArray[Any]) -> None:
        if len(classes) < 2:
            raise ValueError(f"y has only one class, {classes.tolist()}; at least two are needed.")
        origin, spread = Extent.of(rows)
        self.classes_ = classes
        self.loss_curve_: list[float] = []
        self._source: Source | None = None
        self._extent = Extent(np.pad(origin, (0, self.extra_dims)), spread)
        self._model = Model(
            int(self.n_gaussians),
            len(self._extent.origin),
            int(self.n_steps),
            float(self.step_size or 1 / self.n_steps),
            2 / spread**2 if self.gamma == "scale" else float(self.gamma),
            self.integrator,
            len(classes),
        )
        self._seed, self._optimizer = resolve_seed(self.random_state), self.optimizer
        scale = 1 / spread if self.init_scale == "auto" else float(self.init_scale)
        rows = self._centered(rows)
        parameters = initial_parameters(self._model, rows, self._seed, scale)
        self._checkpoint = Checkpoint.fresh(parameters, self.optimizer)
        if self.gamma != "scale":
            self._warn_if_unreached(rows, self._model.unpack(parameters).centers)

    def _warn_if_unreached(self, rows: Floats, centers: Floats) -> None:
        _, distances = pairwise_distances_argmin_min(rows, centers)
        # A centre starts on a row, and reaching that row alone says nothing about new ones.
        others = np.sort(distances)[len(centers) :]
        share = np.mean(np.exp(-self._model.gamma * others**2) < 1e-3) if len(others) else 0
        if share > 0.5:
            warnings.warn(
                f"With gamma={self.gamma}, {share:.0%} of the points are out of every gaussian's "
                'reach, so the field cannot move them. Standardise X, or use gamma="scale".',
                stacklevel=5,
            )

    def _recipe(self, n_rows: int) -> Recipe:
        recipe = Recipe(0, float(self.l2), self.batch_size, self._seed, self.optimizer)
        if self.learning_rate != "auto":
            return replace(recipe, learning_rate=float(self.learning_rate))
        rates = automatic_rates(self._model, n_rows, self._extent.spread, self.optimizer, recipe.l2)
        return replace(recipe, learning_rate=rates)

    def _adopt(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        _, centers, self.vectors_, self.coef_, bias = self._model.unpack(checkpoint.state)
        self.centers_ = self._uncentered(centers)
        self.intercept_ = bias - self.coef_ @ self._extent.origin
        if self._source:
            self.vectors_, self.coef_ = self.vectors_ * self._scales(), self.coef_ / self._scales()
        self.gamma_ = self._model.gamma
        self._n_features_out = self._model.n_dims

    def _centered(self, rows: Floats) -> Floats:
        origin = self._extent.origin
        rows = self._model.pad(rows / self._source.scales if self._source else rows)
        return (rows - origin).astype(origin.dtype, copy=False)

    def _uncentered(self, points: Floats) -> Floats:
        points = points + self._extent.origin
        return points * self._scales() if self._source else points

    def _scales(self) -> Floats:
        """The length of the model's unit along each dimension, in the units of ``X``."""
        scales = self._source.scales if self._source else []
        return np.array(scales + [1.0] * (self._model.n_dims - len(scales)))

    def _apply(
        self, X: ArrayLike, compute: Callable[[Network, Parameters, Floats], NDArray[Any]]
    ) -> NDArray[Any]:
        """``compute`` on blocks of rows, so that memory does not grow with their number."""
        check_is_fitted(self)
        rows = validate_data(self, X, reset=False)
        model, state = self._model, self._checkpoint.state
        size = max(64, _BLOCK_NUMBERS // (model.n_gaussians + model.n_dims + model.n_classes))
        networks: dict[int, Network] = {}
        result = np.empty(0)
        for block in gen_batches(len(rows), size):
            x = np.ascontiguousarray(self._centered(rows[block]).T)
            if x.shape[1] not in networks:
                networks[x.shape[1]] = Network(model, x.shape[1], state.dtype)
            part = compute(networks[x.shape[1]], model.unpack(state), x)
            if block.start == 0:
                result = np.empty((len(rows), *part.shape[1:]), part.dtype)
            result[block] = part
        return result

    def _to_file(self) -> ModelFile:
        check_is_fitted(self)
        arguments = self.get_params()
        if isinstance(self.random_state, np.random.RandomState):
            arguments["random_state"] = self._seed
        names = getattr(self, "feature_names_in_", None)
        return ModelFile.of(
            self._model,
            self._checkpoint,
            arguments={name: np.asarray(value).item() for name, value in arguments.items()},
            classes=[np.asarray(label).item() for label in self.classes_],
            feature_names=None if names is None else names.tolist(),
            n_features=self.n_features_in_,
            optimizer=self._optimizer,
            origin=self._extent.origin.tolist(),
            spread=self._extent.spread,
            seed=self._seed,
            loss_curve=self.loss_curve_,
            source=self._source,
        )

    @classmethod
    def _from_file(cls, file: ModelFile) -> Self:
        try:
            self = cls().set_params(**file.arguments)
            self._validate_params()
        except ValueError as error:
            raise FileError(f"it is damaged (arguments: {error})") from None
        self.classes_ = np.array(file.classes)
        self.loss_curve_ = list(file.loss_curve)
        self.n_features_in_, self._source = file.n_features, file.source
        if file.feature_names is not None:
            self.feature_names_in_ = np.array(file.feature_names, object)
        self._model, self._seed, self._optimizer = file.model, file.seed, file.optimizer
        self._extent = Extent(np.array(file.origin, file.dtype), file.spread)
        self._adopt(Checkpoint(file.epoch, np.array(file.state, file.dtype)))
        return self

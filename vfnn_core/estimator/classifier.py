"""The network as a scikit-learn estimator."""

import math
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn import base
from sklearn.utils import Tags, check_array
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data
from tqdm import trange

from ..arguments import check, resolve_seed
from ..arrays import Floats, Labels
from ..data.scaling import Extent
from ..documents import FileError, read_document, validate
from ..files import write_whole
from ..model.heads import likeliest, probabilities
from ..model.integrators import RESIDUAL_LIMIT
from ..model.vfnn import Model
from ..training.early_stopping import set_aside, until_no_gain
from ..training.initialization import counted, initial_parameters
from ..training.loop import Checkpoint, DivergenceError, Recipe, Trainer
from ..training.metrics import Scorer
from ..training.rates import automatic_rates, size_factor
from ..training.regularizers import switched_on
from . import checks
from .file import FORMAT, FORMAT_VERSION, ModelFile, savable
from .fitted import Computation, Fitted
from .weighting import ClassWeight, Rows, mixed, of_samples, weighted

_MOST_EMPHASIS = 2
"""Of one update. A longer one, for a batch of a rare class, would make training unstable."""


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
    l1 : float
        λ₁, the weight of the penalty Σ‖Vᵢ‖. It sets whole vectors to exactly 0.
    dropout : float
        The probability that an update silences a gaussian.
    jitter : float
        The standard deviation of the noise that each update adds to ``X``, in its unit.
    early_stopping : bool
        Set ``validation_fraction`` of each class aside, stop once its loss has not fallen for
        ``n_iter_no_change`` epochs, and keep the epoch at which it was lowest.
    validation_fraction : float
    n_iter_no_change : int
    learning_rate : float or "auto"
        "auto" follows the data's size and spread, so that its unit does not matter.
    max_epochs : int
        ``fit`` runs exactly so many epochs, unless it stops early.
    batch_size : int or None
        None takes all rows for each update.
    optimizer : {"gd", "momentum", "adam"}
    integrator : {"euler", "rk4", "crank-nicolson"}
        The last is implicit. ``fit`` warns if its steps are too long to be solved.
    elements : {"push", "source", "vortex", "all"}
        What each gaussian does: push along V, spread out at the rate a, turn the first two
        columns at the rate c, or all three.
    n_knots : int
        The vectors are given at so many evenly spaced flow times, and are linear in between.
    max_change : float or None
        The most by which a gaussian's vector may differ between neighbouring knots.
    extra_dims : int
        Columns of zeros added to the data, for the field to lift it into.
    init_scale : float or "auto"
        ‖w‖ at the start. "auto" is 1 over the root of the sum of the variances.
    start : {"auto", "playground"}
        "auto" trains about the mean of ``X``, and draws the centres alike from repeated and from
        weighted rows. "playground" takes the origin and the rows as they are, as the page does.
    class_weight : dict, "balanced" or None
        It multiplies each row's ``sample_weight``. "balanced" gives every class the same total,
        in ``partial_fit`` over all the calls so far.
    merge_duplicates : bool
        Train on each distinct row once, with its total weight. Then the rows' order has no say.
    random_state : int, RandomState or None
        An integer starts as the playground does with that seed.
    verbose : bool
        Show a progress bar.

    Attributes
    ----------
    centers_, vectors_ : ndarray of shape (n_gaussians, n_features + extra_dims)
        μ and V, in the coordinates of ``X``. With other ``elements`` a row of ``vectors_`` is
        [a], [c] or [V…, a, c]. With more than one knot it has a first axis for them.
    coef_, intercept_ : ndarray
        w and b, shaped as in ``LogisticRegression``. They apply to ``transform(X)``.
    gamma_ : float
    classes_ : ndarray
    loss_curve_ : list of float
        The mean cross-entropy met during each epoch, without the penalty.
    validation_losses_ : list of float
        With ``early_stopping``, that of the rows set aside, after each epoch.
    n_iter_ : int
        The epochs that were run.
    """

    _fitted: Fitted
    validation_losses_: list[float]
    coef_ = checks.NotForSelectors()

    def __init__(
        self,
        n_gaussians: int = 64,
        *,
        n_steps: int = 1,
        step_size: float | None = None,
        gamma: float | str = "scale",
        l2: float = 0.0,
        l1: float = 0.0,
        dropout: float = 0.0,
        jitter: float = 0.0,
        early_stopping: bool = False,
        validation_fraction: float = 0.1,
        n_iter_no_change: int = 10,
        learning_rate: float | str = "auto",
        max_epochs: int = 500,
        batch_size: int | None = None,
        optimizer: str = "gd",
        integrator: str = "euler",
        elements: str = "push",
        n_knots: int = 1,
        max_change: float | None = None,
        extra_dims: int = 0,
        init_scale: float | str = "auto",
        start: str = "auto",
        class_weight: ClassWeight = None,
        merge_duplicates: bool = False,
        random_state: int | np.random.RandomState | None = None,
        verbose: bool = False,
    ) -> None:
        self.n_gaussians = n_gaussians
        self.n_steps = n_steps
        self.step_size = step_size
        self.gamma = gamma
        self.l2 = l2
        self.l1 = l1
        self.dropout = dropout
        self.jitter = jitter
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.n_iter_no_change = n_iter_no_change
        self.learning_rate = learning_rate
        self.max_epochs = max_epochs
        self.batch_size = batch_size
        self.optimizer = optimizer
        self.integrator = integrator
        self.elements = elements
        self.n_knots = n_knots
        self.max_change = max_change
        self.extra_dims = extra_dims
        self.init_scale = init_scale
        self.start = start
        self.class_weight = class_weight
        self.merge_duplicates = merge_duplicates
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train from the start for ``max_epochs`` epochs, or until it stops early.

        A row of weight 2 counts as two rows, and one of weight 0 as none.
        """
        self._forget()
        return self._train(X, y, sample_weight, None, anew=True)

    def partial_fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Train one epoch more. ``classes`` lists them all, in case the first ``y`` lacks some.

        The first call fixes the model's shape and starts the centres on its rows.
        """
        return self._train(X, y, sample_weight, classes, anew=False)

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
        check("t", t, checks.FLOW_TIME)
        fitted = self._fitted
        rows = check_array(X, input_name="X")
        # Points on the way are bare arrays, even where the model knows its columns' names.
        named = hasattr(X, "columns") and rows.shape[1] == self.n_features_in_
        if named or rows.shape[1] not in (self.n_features_in_, fitted.model.n_dims):
            rows = validate_data(self, X, reset=False)
        return fitted.apply(
            lambda net, p, x: checks.finite(fitted.unscaled(net.field(p, float(t), x).T)), rows
        )

    def decision_function(self, X: ArrayLike) -> Floats:
        """w·x̃ + b: one number a row for two classes, otherwise one for each class."""
        scores = self._apply(X, lambda net, p, x: net.scores(p, x).T)
        return scores.ravel() if len(self.classes_) == 2 else scores

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's probability, in the order of ``classes_``."""
        return self._apply(X, lambda net, p, x: probabilities(net.scores(p, x)).T)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row."""
        return self._apply(
            X,
            lambda net, p, x: self.classes_[likeliest(checks.finite(net.scores(p, x)))],
            finite=False,
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fitted model as JSON. If that fails, the file that was there stays whole."""
        file = self._to_file()
        unused = None if file.source else {"source"}
        write_whole({Path(path): file.model_dump_json(exclude=unused).encode()})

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

    def _check_arguments(self) -> None:
        for name, rules in checks.RULES.items():
            check(name, getattr(self, name), *rules)

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            del self.__dict__[name]

    def _train(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None,
        classes: ArrayLike | None,
        *,
        anew: bool,
    ) -> Self:
        self._check_arguments()
        first = not self.__sklearn_is_fitted__()
        dtype = [np.float64, np.float32] if first else self._fitted.checkpoint.state.dtype
        points, labels = validate_data(self, X, y, dtype=dtype, reset=first)
        check_classification_targets(labels)
        if self.early_stopping and not anew:
            raise ValueError(
                "partial_fit cannot stop early. Set early_stopping=False, or call fit."
            )
        indices = self._index_classes(labels, classes)
        if not first and self.optimizer != self._fitted.optimizer:
            raise ValueError("optimizer cannot change between calls to partial_fit; call fit.")

        given = Rows(points, indices, of_samples(sample_weight, len(labels)))
        mix = mixed(
            None if first else self._fitted.mix, given, len(self.classes_), self._pace(given)
        )
        rows, emphasis = weighted(given, self.class_weight, self.classes_.tolist(), mix)
        if self.merge_duplicates:
            rows = rows.merged()
        train: Labels | slice = slice(None)
        if first:
            seed = resolve_seed(self.random_state)
            if self.early_stopping:
                train, aside = set_aside(rows.y, self.validation_fraction, seed)
            self._start(rows.take(train), seed)

        rows = rows._replace(X=self._fitted.centered(rows.X))
        judge = Scorer(self._fitted.model, *rows.take(aside)) if self.early_stopping else None
        self._run(rows.take(train), judge, emphasis, anew=anew)
        self._fitted = replace(self._fitted, mix=mix)
        return self

    def _index_classes(self, labels: NDArray[Any], classes: ArrayLike | None) -> Labels:
        """Each label's place in ``classes_``, which the first call sets."""
        named = np.unique(labels if classes is None else classes)
        if not self.__sklearn_is_fitted__():
            if len(named) < 2:
                raise ValueError(
                    f"y has only one class, {named.tolist()}; at least two are needed."
                )
            self.classes_ = named
        elif classes is not None and set(named) != set(self.classes_):
            raise ValueError(f"classes must stay {self.classes_.tolist()}, as at the first call.")
        if len(unknown := np.setdiff1d(labels, self.classes_)):
            raise ValueError(f"y has labels that are not among the classes: {unknown.tolist()}.")
        order = np.argsort(self.classes_)  # a file may list them in any order
        return order[np.searchsorted(self.classes_, labels, sorter=order)]

    def _pace(self, rows: Rows) -> float:
        """How much an epoch trains. Each update descends a mean, however many rows it has."""
        updates = math.ceil(len(rows.y) / (self.batch_size or len(rows.y)))
        return updates * (size_factor(rows.size) if self.learning_rate == "auto" else 1)

    def _run(self, rows: Rows, judge: Scorer | None, emphasis: float, *, anew: bool) -> None:
        parts = math.ceil(emphasis / _MOST_EMPHASIS)
        fitted, recipe = self._fitted, self._recipe(rows.size, emphasis, parts)
        trainer = Trainer(fitted.model, recipe, rows.X, rows.y, fitted.checkpoint, rows.weights)
        epochs = self.max_epochs if anew else parts
        progress = trange(epochs, unit="epoch") if self.verbose and anew else range(epochs)
        try:
            if judge:
                losses, self.validation_losses_, kept = until_no_gain(
                    trainer, progress, judge, self.n_iter_no_change
                )
            else:
                losses, kept = [trainer.run_epoch() for _ in progress], trainer.checkpoint
            scorer = Scorer(fitted.model, *rows.take(slice(None, None, -(-len(rows.y) // 1000))))
            with np.errstate(all="ignore"):  # the last update has not been checked yet
                last = scorer(parameters := fitted.model.unpack(kept.state))
            if not last.loss < recipe.loss_limit:
                raise DivergenceError(f"Training diverged at epoch {trainer.epoch}.")
        except DivergenceError as error:
            advice = "Lower learning_rate" + (" or l2" if self.l2 else "")
            raise DivergenceError(f"{error} {advice}, or standardise X.") from None
        self.loss_curve_ += losses[::parts]
        self._adopt(replace(fitted, checkpoint=kept))
        if scorer.residual(parameters) > RESIDUAL_LIMIT:
            checks.warn_of_long_steps(fitted.model.n_steps, self.step_size)

    def _start(self, rows: Rows, seed: int) -> None:
        as_on_page = self.start == "playground"
        X, weights = (rows.X, rows.weights) if as_on_page else counted(rows.X, rows.weights)
        with np.errstate(all="ignore"):
            mean, spread = Extent.of(X, weights)
            checks.finite(np.array(spread, mean.dtype) ** 2)
        origin = np.zeros_like(mean) if as_on_page else mean
        self.loss_curve_: list[float] = []
        self.validation_losses_ = []
        gamma = 2 / spread**2 if self.gamma == "scale" else self.gamma
        model = Model.of(
            vars(self) | {"gamma": gamma}, len(origin) + self.extra_dims, len(self.classes_)
        )
        points = model.pad(X - origin)
        scale = 1 / spread if self.init_scale == "auto" else float(self.init_scale)
        parameters = initial_parameters(model, points, seed, scale, weights, as_given=True)
        checks.warn_if_knots_are_idle(model)
        if self.gamma != "scale":
            checks.warn_if_unreached(model, points, parameters)
        start = Checkpoint.fresh(parameters, self.optimizer)
        extent = Extent(np.pad(origin, (0, self.extra_dims)), spread)
        self._fitted = Fitted(model, start, extent, self.optimizer, seed)

    def _recipe(self, n_rows: float, emphasis: float, parts: int) -> Recipe:
        fitted, l2 = self._fitted, float(self.l2)
        rate = (
            automatic_rates(fitted.model, n_rows, fitted.extent.spread, self.optimizer, l2)
            if self.learning_rate == "auto"
            else float(self.learning_rate)
        )
        regularizers = switched_on(vars(self) | {"l2": l2 / parts, "l1": self.l1 / parts})
        return Recipe(
            rate,
            self.batch_size,
            fitted.seed,
            self.optimizer,
            regularizers,
            emphasis=emphasis / parts,
        )

    def _adopt(self, fitted: Fitted) -> None:
        self._fitted = fitted
        self.centers_, self.vectors_, self.coef_, self.intercept_ = fitted.parameters()
        self.gamma_, self._n_features_out = fitted.model.gamma, fitted.model.n_dims
        self.n_iter_ = len(self.loss_curve_)

    def _apply(self, X: ArrayLike, compute: Computation, *, finite: bool = True) -> NDArray[Any]:
        check_is_fitted(self)
        result = self._fitted.apply(compute, validate_data(self, X, reset=False))
        return checks.finite(result) if finite else result

    def _to_file(self, classes: list[str] | None = None) -> ModelFile:
        check_is_fitted(self)
        self._check_arguments()
        arguments = self.get_params()
        if isinstance(self.random_state, np.random.RandomState):
            arguments["random_state"] = self._fitted.seed
        names = getattr(self, "feature_names_in_", None)
        return self._fitted.to_file(
            classes=classes or [savable(label) for label in self.classes_],
            arguments={name: savable(value) for name, value in arguments.items()},
            feature_names=None if names is None else names.tolist(),
            n_features=self.n_features_in_,
            loss_curve=self.loss_curve_,
            validation_losses=self.validation_losses_,
        )

    @classmethod
    def _from_file(cls, file: ModelFile) -> Self:
        try:
            self = cls().set_params(**file.constructor_arguments)
            self._check_arguments()
        except ValueError as error:
            raise FileError(f"it is damaged (arguments: {error})") from None
        self.classes_ = np.array(file.classes)
        self.loss_curve_, self.validation_losses_ = (
            list(file.loss_curve),
            list(file.validation_losses),
        )
        self.n_features_in_ = file.n_features
        if file.feature_names is not None:
            self.feature_names_in_ = np.array(file.feature_names, object)
        self._adopt(Fitted.from_file(file))
        return self

"""What the classifier and the regressor share: a linear head, with its start and rates."""

import numpy as np

from ..arrays import Floats
from ..data.scaling import Extent
from ..data.seeding import counted
from ..model.integrators import RESIDUAL_LIMIT
from ..model.vfnn import FieldModel
from ..tasks.base import Task
from ..training.loop import Checkpoint
from . import cautions
from .arguments import PredictorArguments
from .base import BaseVFNN
from .fitted import Fitted, finite
from .rates import automatic_rates
from .rows import Rows


class Predictor(PredictorArguments, BaseVFNN):
    """A subclass turns ``y`` into a task and its targets, and the outputs into predictions."""

    _other_cure = ", or standardise X"

    def _prepared(self, rows: Rows) -> Rows:
        return rows.merged() if self.merge_duplicates else rows

    def _start(self, task: Task, rows: Rows, seed: int) -> Fitted:
        as_on_page = self.start == "playground"
        X, weights = (rows.X, rows.weights) if as_on_page else counted(rows.X, rows.weights)
        with np.errstate(all="ignore"):
            mean, spread = Extent.of(X, weights)
            finite(np.array(spread, mean.dtype) ** 2)
        origin = np.zeros_like(mean) if as_on_page else mean
        gamma = 2 / spread**2 if self.gamma == "scale" else self.gamma
        extra = self._extra_dims(len(origin))
        resolved = {"gamma": gamma, "extra_dims": extra}
        model = FieldModel.of(vars(self) | resolved, len(origin) + extra, task.n_outputs)
        points = model.pad(X - origin)
        scale = 1 / spread if self.init_scale == "auto" else float(self.init_scale)
        parameters = model.start(points, seed, scale, weights)
        if not as_on_page:
            self._aim(model.unpack(parameters).weights, rows._replace(X=(rows.X - mean) / spread))
        cautions.warn_if_knots_are_idle(model)
        if self.gamma != "scale":
            cautions.warn_if_unreached(model, points, parameters)
        start = Checkpoint.fresh(parameters, self.optimizer)
        extent = Extent(np.pad(origin, (0, extra)), spread)
        return Fitted(model, start, extent, self.optimizer, seed)

    def _aim(self, weights: Floats, rows: Rows) -> None:
        """It may turn the random w, in place, to suit these rows of mean 0 and spread 1."""

    def _extra_dims(self, n_features: int) -> int:
        return self.extra_dims

    def _rates(self, fitted: Fitted, rows: Rows) -> float | Floats:
        if self.learning_rate != "auto":
            return float(self.learning_rate)
        spread, l2, overlap = fitted.extent.spread, float(self.l2), self._overlap(fitted, rows)
        return automatic_rates(fitted.model, rows.size, spread, self.optimizer, l2, overlap)

    def _overlap(self, fitted: Fitted, rows: Rows) -> float | None:
        """See ``automatic_rates``."""
        return None

    def _review(self, sample: Rows) -> None:
        model, state = self._fitted.model, self._fitted.checkpoint.state
        if model.network().residual(model.unpack(state), sample.X.T) > RESIDUAL_LIMIT:
            cautions.warn_of_long_steps(model.n_steps, self.step_size)

    def _adopt(self, fitted: Fitted) -> None:
        super()._adopt(fitted)
        self.coef_, self.intercept_ = fitted.head()

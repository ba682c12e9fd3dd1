"""scikit-learn's naive Bayes and SVM, at their defaults, as fits that can pause."""

from collections.abc import Iterable

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from ..arrays import Floats, Labels
from ..training.loop import Checkpoint
from .data import Split
from .jobs import Fit, Result
from .scores import score

_FOLDS = 3
_KERNEL_ROWS = 2000
"""Up to here the kernel is one matrix product, which is several times faster than libsvm's loop."""


class BayesFit(Fit):
    """One quick pass over the rows, so there is nothing to pause."""

    epochs = state_size = 0

    def __init__(self, split: Split) -> None:
        self._split = split

    def first_state(self) -> Floats:
        return np.zeros(0, np.float32)

    def train(self, start: Checkpoint, epochs: Iterable[int]) -> Floats:
        return start.state

    def measure(self, state: Floats) -> Result:
        X, y, X_test, y_test, _ = self._split
        model = GaussianNB().fit(X.astype(float), y)
        if not X.any():  # every column is constant
            return score(np.tile(model.class_prior_, (len(y_test), 1)), y_test)
        return score(model.predict_proba(X_test.astype(float)), y_test)


class SvmFit(Fit):
    """An RBF machine predicts. A logistic curve, fitted to margins out of fold, gives its chances.

    An "epoch" is one machine: one for each fold, one on all training rows, and then none, which
    leaves time for the curve. The state is the training rows' margins, then the held-out rows'.
    """

    epochs = _FOLDS + 2

    def __init__(self, split: Split) -> None:
        self._split = split
        self._X = np.vstack([split.X, split.X_test], dtype=float)
        self._gamma = 1 / (split.X.shape[1] * (split.X.var(dtype=float) or 1))
        self.state_size = len(self._X) * split.n_classes

    def first_state(self) -> Floats:
        return np.full(self.state_size, -1, np.float32)

    def train(self, start: Checkpoint, epochs: Iterable[int]) -> Floats:
        margins, y = start.state.reshape(len(self._X), -1).copy(), self._split.y
        folds = np.full(len(self._X), _FOLDS)
        folds[np.argsort(y, kind="stable")] = np.arange(len(y)) % _FOLDS
        for fold in epochs:
            known, asked = np.flatnonzero(folds[: len(y)] != fold), np.flatnonzero(folds == fold)
            if len(asked):
                margins[np.ix_(asked, np.unique(y[known]))] = self._margins(known, asked)
        return margins.ravel()

    def measure(self, state: Floats) -> Result:
        _, y, _, y_test, n_classes = self._split
        training, held_out = np.split(state.reshape(-1, n_classes).astype(float), [len(y)])
        curve = LogisticRegression(solver="newton-cg", tol=1e-3).fit(training, y)
        return score(curve.predict_proba(held_out), y_test, held_out.argmax(axis=1))

    def _margins(self, known: Labels, asked: Labels) -> Floats:
        """(asked rows, known classes)"""
        X, y, others = self._X[known], self._split.y[known], self._X[asked]
        machine = SVC(gamma=self._gamma)
        if len(X) <= _KERNEL_ROWS:
            machine = SVC(kernel="precomputed")
            X, others = (rbf_kernel(rows, X, gamma=self._gamma) for rows in (X, others))
        margins = machine.fit(X, y).decision_function(others)
        return np.column_stack([-margins, margins]) if margins.ndim == 1 else margins

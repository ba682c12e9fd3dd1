"""The polynomial that is solved exactly, in place of being trained."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.model.layered import LayeredModel
from vfnn_core.model.layout import Parameters
from vfnn_core.training.least_squares import lasso_path, ridge_path, solve

_STRENGTHS = np.geomspace(1, 1e-5, 51)


@dataclass(frozen=True)
class ExactPolynomial(LayeredModel):
    """Its state is the parameters in float32, and then what that rounded off.

    Near the peak of double descent, weights of millions cancel, and float32 alone would miss points
    that the polynomial passes through.
    """

    def inputs(self, x: Floats) -> Floats:
        return super().inputs(x.astype(float))

    def solution(self, X: Floats, y: Floats, l2: float, l1: float) -> Floats:
        exact = np.append(*solve(self.inputs(X.T), y.astype(float), l2, l1))
        rounded = exact.astype(np.float32)
        return np.append(rounded, (exact - rounded).astype(np.float32))

    def unpack(self, state: Floats) -> Parameters:
        return super().unpack(state.reshape(2, -1).sum(axis=0, dtype=float))

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"split": True}


def coefficient_paths(model: LayeredModel, X: Floats, y: Floats) -> dict[str, Any]:
    """Each coefficient against the strength of each penalty alone."""
    features = model.inputs(X.T.astype(float))
    paths = {"l2": ridge_path, "l1": lasso_path}
    found = {
        name: np.array([*path(features, y, _STRENGTHS)]).T.tolist() for name, path in paths.items()
    }
    return {"strengths": _STRENGTHS.tolist(), "paths": found}

"""The vector field, as its formulas. Points are columns: ``x`` has the shape (n, m)."""

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from .layout import Block, Layout, Parameters

if TYPE_CHECKING:
    from .vfnn import Model


class GaussianField:
    """K(t, x) = Σᵢ Vᵢ·Gᵢ(x), with Gᵢ(x) = exp(−γ‖x − μᵢ‖²). It is the same at every time t."""

    @staticmethod
    def layout(model: "Model") -> Layout:
        """The centres μ and the vectors V."""
        shape = (model.n_gaussians, model.n_dims)
        return {"centers": Block(shape), "vectors": Block(shape, penalised=True)}

    def __init__(self, model: "Model", parameters: Parameters) -> None:
        self.gamma, self.centers, self.vectors = model.gamma, parameters.centers, parameters.vectors

    def gaussians(self, x: Floats) -> tuple[Floats, Floats]:
        """Gᵢ(x), shape (S, m), and the offsets x − μᵢ, shape (S, n, m)."""
        offsets = x - self.centers[:, :, None]
        return np.exp(-self.gamma * (offsets**2).sum(axis=1)), offsets

    def __call__(self, t: float, x: Floats) -> Floats:
        G, _ = self.gaussians(x)
        return self.vectors.T @ G

    def backward(self, t: float, x: Floats, d_field: Floats, gradient: Parameters) -> Floats:
        """From ∂L/∂K at x to ∂L/∂x. On the way, ∂L/∂V and ∂L/∂μ are added to ``gradient``."""
        G, offsets = self.gaussians(x)
        pulls = 2 * self.gamma * (self.vectors @ d_field * G)[:, None] * offsets
        gradient.vectors += G @ d_field.T
        gradient.centers += pulls.sum(axis=2)
        return -pulls.sum(axis=0)

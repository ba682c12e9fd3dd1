"""Fields that build on the plain one: with sources and vortices, and changing in flow time."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Floats
from .field import GaussianField
from .layout import Block, Layout, Parameters

if TYPE_CHECKING:
    from .vfnn import Model


def turned(x: Floats) -> Floats:
    """R·x for columns x: a quarter turn in the first two coordinates, and 0 in any others."""
    result = np.zeros_like(x)
    if x.shape[-2] > 1:
        result[..., 0, :], result[..., 1, :] = -x[..., 1, :], x[..., 0, :]
    return result


def columns(model: "Model") -> slice:
    """Which of a gaussian's n + 2 strengths [V, a, c] it has. Together they are its vector."""
    n = model.n_dims
    spans = {"source": (n, n + 1), "vortex": (n + 1, n + 2), "all": (0, n + 2)}
    return slice(*spans.get(model.elements, (0, n)))


class ElementField(GaussianField):
    """K(x) = Σᵢ Gᵢ(x)·[Vᵢ + aᵢ·(x − μᵢ) + cᵢ·R(x − μᵢ)]: a push, a source and a vortex."""

    @staticmethod
    def layout(model: "Model") -> Layout:
        shape = (model.n_gaussians, columns(model).stop - columns(model).start)
        return GaussianField.layout(model) | {"vectors": Block(shape, penalised=True)}

    def __init__(self, model: "Model", parameters: Parameters) -> None:
        super().__init__(model, parameters)
        self.columns = columns(model)
        strengths = np.zeros((model.n_gaussians, model.n_dims + 2, 1), self.vectors.dtype)
        strengths[:, self.columns, 0] = self.vectors
        self.V, self.a, self.c = np.split(strengths, [-2, -1], axis=1)

    def motions(self, offsets: Floats) -> Floats:
        """The bracket in K, shape (S, n, m)."""
        return self.V + self.a * offsets + self.c * turned(offsets)

    def __call__(self, t: float, x: Floats) -> Floats:
        G, offsets = self.gaussians(x)
        return (G[:, None] * self.motions(offsets)).sum(axis=0)

    def backward(self, t: float, x: Floats, d_field: Floats, gradient: Parameters) -> Floats:
        G, offsets = self.gaussians(x)
        d_motions = G[:, None] * d_field
        d_a, d_c = ((d_motions * each).sum(axis=(1, 2)) for each in (offsets, turned(offsets)))
        gradient.vectors += np.column_stack([d_motions.sum(axis=2), d_a, d_c])[:, self.columns]
        d_exponent = (d_motions * self.motions(offsets)).sum(axis=1, keepdims=True)
        d_offsets = self.a * d_motions - self.c * turned(d_motions)
        d_offsets -= 2 * self.gamma * d_exponent * offsets
        gradient.centers -= d_offsets.sum(axis=2)
        return d_offsets.sum(axis=0)


class Elements(NamedTuple):
    label: str
    field: type[GaussianField]


FIELDS = {
    "push": Elements("Pushes", GaussianField),
    "source": Elements("Sources and sinks", ElementField),
    "vortex": Elements("Vortices", ElementField),
    "all": Elements("All three", ElementField),
}
"""By the value of ``elements``."""


def knot_shares(t: float, n_knots: int) -> Floats:
    """Each knot's share in the vectors at flow time t: 1 at its own time, 0 at its neighbours'."""
    return np.maximum(0, 1 - abs(t * (n_knots - 1) - np.arange(n_knots)))


class ChangingField:
    """Any of those fields, with its vectors given at T evenly spaced flow times: the knots."""

    @staticmethod
    def layout(model: "Model") -> Layout:
        steady = FIELDS[model.elements].field.layout(model)
        vectors = steady["vectors"]
        return steady | {"vectors": vectors._replace(shape=(model.n_knots, *vectors.shape))}

    def __init__(self, model: "Model", parameters: Parameters) -> None:
        self.model, self.parameters = model, parameters

    def at(self, t: float) -> tuple[GaussianField, Floats]:
        """The steady field of that moment, and the knots' shares in it, shape (T, 1, 1)."""
        knots = self.parameters.vectors
        shares = knot_shares(t, len(knots)).astype(knots.dtype)[:, None, None]
        now = Parameters(**vars(self.parameters) | {"vectors": (shares * knots).sum(axis=0)})
        return FIELDS[self.model.elements].field(self.model, now), shares

    def __call__(self, t: float, x: Floats) -> Floats:
        return self.at(t)[0](t, x)

    def backward(self, t: float, x: Floats, d_field: Floats, gradient: Parameters) -> Floats:
        field, shares = self.at(t)
        now = Parameters(**vars(gradient) | {"vectors": np.zeros_like(field.vectors)})
        d_x = field.backward(t, x, d_field, now)
        gradient.vectors += shares * now.vectors
        return d_x

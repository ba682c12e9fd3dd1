"""The vector field network as a model: its parameters, its start and what is penalised."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..arrays import Floats
from ..data.seeding import kmeans_plus_plus
from ..data.streams import Stream, legacy
from .base import Model
from .elements import FIELDS
from .folding import FoldMeter
from .integrators import INTEGRATORS
from .layout import Block, Layout, Parameters
from .network import Network
from .shape import Shape


class FieldModel(Shape, Model):
    @classmethod
    def of(cls, arguments: Mapping[str, Any], n_dims: int, n_outputs: int) -> Self:
        """From those of the estimator's arguments that it shares a name with."""
        given = {**arguments, "n_dims": n_dims, "n_outputs": n_outputs}
        given["step_size"] = given["step_size"] or 1 / given["n_steps"]
        if given["elements"] == "vortex" and n_dims < 2:
            raise ValueError(
                'elements="vortex" needs a plane to rotate in, and the data has one feature '
                "(n_features=1). Set extra_dims=1, or choose other elements."
            )
        kinds: dict[str, Any] = {each.name: each.type for each in fields(cls)}
        return cls(**{name: kind(given[name]) for name, kind in kinds.items() if name in given})

    @property
    def n_features(self) -> int:
        return self.n_dims - self.extra_dims

    @cached_property
    def layout(self) -> Layout:
        """The field's parameters, then the head's w and b."""
        head = {"weights": Block((self.n_outputs, self.n_dims)), "bias": Block((self.n_outputs,))}
        return FIELDS[self.elements].layout(self) | head

    def start(
        self, X: Floats, seed: int, scale: float = 1.0, weights: Floats | None = None
    ) -> Floats:
        """Centres spread over the data, and each w in a random direction. The rest is zero."""
        parameters = self.unpack(np.zeros(self.n_parameters, X.dtype))
        rng, count = Stream.CENTERS.generator(seed), min(self.n_gaussians, len(X))
        centers = X[kmeans_plus_plus(X.astype(np.float64), count, legacy(rng), weights)]
        # With more gaussians than points, the rest start beside a point: twins would never part.
        spare = rng.choice(X, self.n_gaussians - count)
        nudge = rng.normal(scale=0.25 / np.sqrt(self.gamma * self.n_dims), size=spare.shape)
        parameters.centers[:] = np.vstack([centers, spare + nudge])
        w = Stream.WEIGHTS.generator(seed).standard_normal(parameters.weights.shape)
        parameters.weights[:] = scale * w / np.linalg.norm(w, axis=1)[:, None]
        return parameters.flat

    def network(self) -> Network:
        return Network(self)

    @property
    def cost(self) -> int:
        return self.n_gaussians * self.calls

    @property
    def calls(self) -> int:
        return self.n_steps * INTEGRATORS[self.integrator].stages

    def units(self, parameters: Parameters) -> list[Floats]:
        return [parameters.vectors]

    def lengths(self, penalised: Floats) -> Floats:
        return np.linalg.norm(penalised, axis=-1, keepdims=True)

    def sizes(self, parameters: Parameters, power: int) -> Floats:
        """A gaussian's is the mean over the knots."""
        sizes, count = super().sizes(parameters, power), self.n_knots * self.n_gaussians
        return np.append(sizes[:count].reshape(self.n_knots, -1).mean(axis=0), sizes[count:])

    def precondition(self, gradient: Parameters) -> None:
        if self.n_knots > 1:  # or each of T knots would learn T times as slowly
            gradient.vectors *= self.n_knots

    def meter(self, X: Floats) -> Callable[[Parameters], dict[str, float]]:
        folded, network = FoldMeter(self, X), self.network()
        return lambda now: {"folded": folded(now), "residual": network.residual(now, X.T)}

    def describe(self) -> dict[str, Any]:
        columns = [self.columns.start, self.columns.stop]
        return super().describe() | {
            "h": self.step_size,
            "columns": columns,
            "elements": self.elements,
        }

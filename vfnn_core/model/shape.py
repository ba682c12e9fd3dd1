"""The numbers that say which vector field network is meant."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    n_gaussians: int
    """S"""
    n_dims: int
    """n"""
    n_steps: int
    """N"""
    step_size: float
    """h"""
    gamma: float
    """γ"""
    integrator: str = "euler"
    n_outputs: int = 1
    elements: str = "push"
    n_knots: int = 1
    """T"""
    extra_dims: int = 0
    """How many of the dimensions are not the data's."""

    @property
    def columns(self) -> slice:
        """Which of a gaussian's n + 2 strengths [V, a, c] it has. Together they are its vector."""
        n = self.n_dims
        spans = {"source": (n, n + 1), "vortex": (n + 1, n + 2), "all": (0, n + 2)}
        return slice(*spans.get(self.elements, (0, n)))

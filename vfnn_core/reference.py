"""The model as plain formulas: slow and short. Tests hold the tuned code equal to it.

Shapes: points ``x`` (m, n), labels ``y`` (m,) of 0 and 1, centres ``mu`` (S, n),
vectors ``V`` (S, n), weights ``w`` (n,). ``N`` Euler steps of size ``h``.
"""

import numpy as np

from .arrays import Floats


def gaussians(x: Floats, mu: Floats, gamma: float) -> Floats:
    """Gᵢ(x) = exp(−γ‖x − μᵢ‖²), shape (m, S)."""
    return np.exp(-gamma * ((x[:, None] - mu) ** 2).sum(axis=2))


def flow(x: Floats, mu: Floats, V: Floats, gamma: float, N: int, h: float) -> list[Floats]:
    """x ← x + h·K(x) with K(x) = Σᵢ Vᵢ·Gᵢ(x). Returns all N + 1 positions."""
    path = [x]
    for _ in range(N):
        path.append(path[-1] + h * gaussians(path[-1], mu, gamma) @ V)
    return path


def objective_and_gradients(
    x: Floats, y: Floats, mu: Floats, V: Floats, w: Floats, b: float,
    gamma: float, N: int, h: float, l2: float,
) -> tuple[float, Floats, Floats, Floats, float]:  # fmt: skip
    """L = mean cross-entropy + λ·Σᵢ‖Vᵢ‖², then ∂L/∂μ, ∂L/∂V, ∂L/∂w and ∂L/∂b."""
    *before, moved = flow(x, mu, V, gamma, N, h)
    p = 1 / (1 + np.exp(-(moved @ w + b)))
    L = -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) + l2 * (V**2).sum()

    error = (p - y) / len(y)  # ∂L/∂(w·x̃ + b)
    d_x = np.outer(error, w)  # ∂L/∂x̃, carried back one step at a time
    d_mu, d_V = np.zeros_like(mu), 2 * l2 * V
    for position in reversed(before):
        G = gaussians(position, mu, gamma)
        pull = (h * (d_x @ V.T) * G)[:, :, None] * 2 * gamma * (position[:, None] - mu)
        d_V += h * G.T @ d_x
        d_mu += pull.sum(axis=0)
        d_x = d_x - pull.sum(axis=1)
    return L, d_mu, d_V, moved.T @ error, error.sum()

"""A full-batch epoch through ``fit``, beside PyTorch's. Needs ``pip install torch``."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from vfnn_core import VFNNClassifier

from .report import table

SIZES = [(400, 16, 2, 1), (400, 16, 2, 8), (2000, 64, 2, 1), (614, 368, 8, 1)]
EPOCHS, REPEATS, RATE = 1000, 5, 0.1


def _pytorch_fit(X: Any, y: Any, start: VFNNClassifier) -> float:
    """Eager, float32, with the exponent as a matrix product. Returns the last loss."""
    x0, targets = torch.from_numpy(X), torch.from_numpy(y.astype("f4"))
    arrays = (start.centers_, start.vectors_, start.coef_[0], start.intercept_)
    parameters = mu, V, w, b = [torch.tensor(each, requires_grad=True) for each in arrays]
    optimizer = torch.optim.SGD(parameters, lr=RATE)
    for _ in range(EPOCHS):
        x = x0
        for _ in range(start.n_steps):
            squares = (x * x).sum(1, keepdim=True) - 2 * x @ mu.T + (mu * mu).sum(1)
            x = x + torch.exp(-start.gamma_ * squares) @ V / start.n_steps
        loss = torch.nn.functional.binary_cross_entropy_with_logits(x @ w + b, targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return loss.item()


def _timed(work: Callable[[], float]) -> tuple[float, float]:
    start = time.perf_counter()
    loss = work()
    return 1e6 * (time.perf_counter() - start) / EPOCHS, loss


def _row(size: tuple[int, int, int, int]) -> list[object]:
    points, gaussians, dims, steps = size
    X = np.random.default_rng(0).normal(size=(points, dims)).astype("f4")
    y = (X[:, 0] * X[:, 1] > 0).astype(int)

    def fit(epochs: int) -> VFNNClassifier:
        options: dict[str, Any] = {"learning_rate": RATE, "optimizer": "gd", "random_state": 0}
        return VFNNClassifier(gaussians, n_steps=steps, max_epochs=epochs, **options).fit(X, y)

    start = fit(0)
    pairs = [
        (_timed(lambda: fit(EPOCHS).loss_curve_[-1]), _timed(lambda: _pytorch_fit(X, y, start)))
        for _ in range(REPEATS)
    ]
    (ours, loss), (theirs, their_loss) = map(min, zip(*pairs, strict=True))
    ours -= min(
        _timed(lambda: fit(0).gamma_)[0] for _ in range(REPEATS)
    )  # PyTorch is given its start
    assert abs(loss - their_loss) < 0.02 * loss, "the two must train the same model"
    return [", ".join(map(str, size)), f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}"]


def main() -> None:
    torch.set_num_threads(1)
    header = ["Points, gaussians, dimensions, steps", "vfnn, µs", "PyTorch, µs", "Times as fast"]
    table(header, map(_row, SIZES))

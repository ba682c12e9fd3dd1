"""A full-batch epoch through ``fit``, beside PyTorch's. Needs ``pip install torch``."""

import time
import timeit
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import torch

from vfnn_core import VFNNClassifier
from vfnn_core.model.integrators import INTEGRATORS
from vfnn_core.model.rich_fields import knot_shares

from .report import table

SIZES = [(400, 16, 2, 1), (400, 16, 2, 8), (2000, 64, 2, 1), (614, 368, 8, 1)]
PAGE = (400, 16, 2, 4)
OPTIONS: list[dict[str, Any]] = [
    {},
    {"n_knots": 4},
    {"n_knots": 4, "max_change": 0.1},
    {"elements": "source"},
    {"elements": "vortex"},
    {"elements": "all"},
    {"integrator": "crank-nicolson"},
    {"n_knots": 4, "elements": "all", "integrator": "crank-nicolson"},
]
EPOCHS, REPEATS, RATE = 1000, 5, 0.1


def _pytorch_field(start: VFNNClassifier, mu: Any, vectors: Any) -> Callable[[float, Any], Any]:
    """For one epoch. What depends on the parameters alone is worked out once for each time."""
    quarter_turn = torch.tensor([[0.0, 1.0], [-1.0, 0.0]])
    lengths = (mu * mu).sum(1)

    @cache
    def weights(t: float) -> Any:
        """K = G·weights for pushes. For other elements that product holds K's terms in [1, x]."""
        now = vectors
        if start.n_knots > 1:
            now = torch.tensordot(torch.tensor(knot_shares(t, start.n_knots)).float(), vectors, 1)
        if start.elements == "push":
            return now
        if start.elements == "all":
            V, a, c = now.split([2, 1, 1], dim=1)
            return torch.cat([V - a * mu - c * (mu @ quarter_turn), a, c], dim=1)
        return torch.cat([-now * mu, now], dim=1)

    def field(t: float, x: Any) -> Any:
        squares = (x * x).sum(1, keepdim=True) - 2 * x @ mu.T + lengths
        sums = torch.exp(-start.gamma_ * squares) @ weights(t if start.n_knots > 1 else 0.0)
        if start.elements == "push":
            return sums
        K = sums[:, :2] + sums[:, 2:3] * x
        if start.elements == "all":
            return K + sums[:, 3:] * (x @ quarter_turn)
        return K @ quarter_turn if start.elements == "vortex" else K

    return field


def _pytorch_fit(X: Any, y: Any, start: VFNNClassifier) -> float:
    """Eager, float32, with the exponent as a matrix product. Returns the last loss."""
    x0, targets = torch.from_numpy(X), torch.from_numpy(y.astype("f4"))
    arrays = (start.centers_, start.vectors_, start.coef_[0], start.intercept_)
    mu, V, w, b = [torch.tensor(each, requires_grad=True) for each in arrays]
    groups = [{"params": [mu, w, b]}, {"params": [V], "lr": RATE * start.n_knots}]
    optimizer = torch.optim.SGD(groups, lr=RATE)
    step, h = INTEGRATORS[start.integrator].step, 1 / start.n_steps
    for _ in range(EPOCHS):
        x: Any = x0
        field = _pytorch_field(start, mu, V)
        for n in range(start.n_steps):
            x = step(field, n * h, x, h)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(x @ w + b, targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if start.max_change is not None:
            _limit_change(V.detach(), start.max_change)
    return loss.item()


def _limit_change(V: Any, most: float) -> None:
    changes = V.diff(dim=0)
    changes *= most / changes.norm(dim=2, keepdim=True).clamp(min=most)
    path = torch.cat([torch.zeros_like(V[:1]), changes.cumsum(0)])
    V.copy_(path + (V - path).mean(0))


def _timed(work: Callable[[], float]) -> tuple[float, float]:
    start = time.perf_counter()
    loss = work()
    return 1e6 * (time.perf_counter() - start) / EPOCHS, loss


def _least_work(points: int, gaussians: int, dims: int, steps: int) -> list[float]:
    """µs for an epoch's ``exp`` alone, and with the products that make and use the gaussians."""
    rng = np.random.default_rng(0)
    rows, columns = -rng.random((gaussians, dims + 2), "f4"), rng.random((dims + 2, points), "f4")
    exponent = rows @ columns
    G = np.exp(exponent)
    parts: list[Callable[[], object]] = [
        lambda: np.exp(exponent, out=G),
        lambda: np.matmul(rows, columns, out=G),
        lambda: G @ columns[:dims].T if dims > 3 else G @ columns[:dims, :, None],
    ]
    times = [1e6 * steps * min(timeit.repeat(part, number=50, repeat=40)) / 50 for part in parts]
    return [times[0], sum(times)]


def _row(size: tuple[int, int, int, int], **options: Any) -> list[object]:
    points, gaussians, dims, steps = size
    X = np.random.default_rng(0).normal(size=(points, dims)).astype("f4")
    X -= X.mean(axis=0)  # as ``fit`` does: the bias learns differently about another origin
    y = (X[:, 0] * X[:, 1] > 0).astype(int)

    def fit(epochs: int) -> VFNNClassifier:
        model = VFNNClassifier(gaussians, n_steps=steps, max_epochs=epochs, **options)
        model.set_params(learning_rate=RATE, optimizer="gd", random_state=0)
        return model.fit(X, y)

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
    limits = [] if options else _least_work(*size)
    name = ", ".join([*map(str, size), *(f"{key}={value}" for key, value in options.items())])
    return [
        name,
        f"{ours:.0f}",
        f"{theirs:.0f}",
        *(f"{theirs / each:.1f}" for each in (ours, *limits)),
    ]


def main() -> None:
    torch.set_num_threads(1)
    header = ["Points, gaussians, dimensions, steps", "vfnn, µs", "PyTorch, µs", "Times as fast"]
    header += ["If exp were all", "With its two products"]
    table(header, [*map(_row, SIZES), *(_row(PAGE, **options) for options in OPTIONS)])

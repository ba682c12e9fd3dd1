"""A full-batch epoch through ``fit``, beside PyTorch's. Needs ``pip install torch``.

$VFNN_CHECKOUT is a clone of another version, to measure too. They all take turns, and each figure
is the best of many in processor time, so that a busy machine changes the ratios little.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

import numpy as np
import torch

from vfnn_core import VFNNClassifier
from vfnn_core.model.integrators import INTEGRATORS
from vfnn_core.model.knots import knot_shares

from . import epochs
from .epochs import EPOCHS, RATE, Size, case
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
REPEATS = 15


def _pytorch_field(start: VFNNClassifier, mu: Any, vectors: Any) -> Callable[[float, Any], Any]:
    """For one epoch. What depends on the parameters alone is worked out once for each time."""
    quarter_turn = torch.tensor([[0.0, 1.0], [-1.0, 0.0]])
    lengths = (mu * mu).sum(1)

    @cache
    def weights(t: float) -> Any:
        """K = G·weights for pushes. For other elements that product holds K's terms in [1, x]."""
        now = vectors
        if start.n_knots > 1:
            shares = knot_shares(t, start.n_knots, np.dtype("f4"))
            now = torch.tensordot(torch.tensor(shares), vectors, 1)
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


def _ask(worker: Popen[str], size: Size, options: dict[str, Any]) -> list[float]:
    assert worker.stdin
    assert worker.stdout
    print(json.dumps([size, options]), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def _row(workers: list[Popen[str]], size: Size, options: dict[str, Any]) -> list[object]:
    model, X, y = case(size, options)
    loss = model.set_params(max_epochs=EPOCHS).fit(X, y).loss_curve_[-1]
    start, rounds = model.set_params(max_epochs=0).fit(X, y), []
    for _ in range(REPEATS):
        began = time.process_time()
        their_loss = _pytorch_fit(X, y, start)
        pytorch = [0, time.process_time() - began]  # it is given its start
        rounds.append([pytorch, *(_ask(worker, size, options) for worker in workers)])
        assert abs(loss - their_loss) < 0.02 * loss, "the two must train the same model"
    theirs, ours, *other = 1e6 * np.diff(np.min(rounds, axis=0)).ravel() / EPOCHS
    name = ", ".join([*map(str, size), *(f"{key}={value}" for key, value in options.items())])
    row: list[object] = [name, f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}"]
    return [*row, f"{other[0]:.0f}", f"{ours / other[0]:.2f}"] if other else row


def main() -> None:
    torch.set_num_threads(1)
    header = ["Points, gaussians, dimensions, steps", "vfnn, µs", "PyTorch, µs", "Times as fast"]
    checkouts = [str(Path(__file__).parents[1])]
    if other := os.environ.get("VFNN_CHECKOUT"):
        checkouts.append(other)
        header += ["The other checkout, µs", "This one's, as a share"]
    cases = [*((size, {}) for size in SIZES), *((PAGE, options) for options in OPTIONS)]
    command = [sys.executable, "-BP", epochs.__file__]
    with ExitStack() as stack:
        workers = [
            stack.enter_context(
                Popen(
                    command, stdin=PIPE, stdout=PIPE, text=True, env=os.environ | {"PYTHONPATH": at}
                )
            )
            for at in checkouts
        ]
        table(header, [_row(workers, *each) for each in cases])

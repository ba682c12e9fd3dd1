"""The share of the learning rate that is left, after a share of the ``decay`` epochs."""

import math
from collections.abc import Callable

FLOOR = 0.01

SCHEDULES: dict[str, Callable[[float], float]] = {
    "constant": lambda _: 1.0,
    "step": lambda gone: FLOOR ** (math.floor(2 * gone) / 2),
    "cosine": lambda gone: FLOOR + (1 - FLOOR) * (1 + math.cos(math.pi * gone)) / 2,
}


def rate_factor(schedule: str, decay: int, epoch: int) -> float:
    """From epoch ``decay`` on, it stays at the floor."""
    return SCHEDULES[schedule](min(epoch / decay, 1))

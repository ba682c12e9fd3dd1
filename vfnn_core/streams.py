"""Independent random streams from one seed, so that one setting never disturbs another's draw."""

from enum import IntEnum

import numpy as np


class Stream(IntEnum):
    """The numbers decide what every shared link shows: add new ones, never renumber."""

    TRAINING_DATA = 0
    HELD_OUT_DATA = 1
    BATCH_ORDER = 2
    WEIGHTS = 3
    CENTERS = 4

    def generator(self, seed: int, epoch: int = 0) -> np.random.Generator:
        return np.random.default_rng([seed, self.value, epoch])


def legacy_seed(rng: np.random.Generator) -> int:
    """A seed for scikit-learn, which does not take a ``Generator``."""
    return int(rng.integers(2**32))

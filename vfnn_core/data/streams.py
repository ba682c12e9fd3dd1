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
    FLIPS = 5
    DROPOUT = 6
    JITTER = 7
    FINAL_DATA = 8
    FRESH_DATA = 9
    VALIDATION_ROWS = 10
    PAIRS = 11
    SAMPLES = 12

    def generator(self, seed: int, epoch: int = 0) -> np.random.Generator:
        return np.random.default_rng([seed, self.value, epoch])


def legacy(rng: np.random.Generator) -> np.random.RandomState:
    """The older generator, for the draws that are to equal scikit-learn's."""
    return np.random.RandomState(rng.integers(2**32))

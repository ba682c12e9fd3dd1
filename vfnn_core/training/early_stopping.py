"""Training until the loss on rows that were set aside no longer falls."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Labels
from ..data.splitting import hold_out
from ..data.streams import Stream
from .loop import Checkpoint, Trainer
from .scoring import Scorer


def set_aside(y: ArrayLike, share: float, seed: int) -> tuple[Labels, Labels]:
    """The rows to train on, and those to judge by."""
    train, aside = hold_out(
        y, Stream.VALIDATION_ROWS.generator(seed).permutation(np.size(y)), share
    )
    if not len(aside):
        raise ValueError(
            f"validation_fraction={share} sets none of the {len(train)} rows aside. "
            "Raise it, or set early_stopping=False."
        )
    return train, aside


@np.errstate(all="ignore")  # the next epoch reports an overflow
def until_no_gain(
    trainer: Trainer, epochs: Iterable[object], judge: Scorer, patience: int
) -> tuple[list[float], list[float], Checkpoint]:
    """Each epoch's training loss and judged loss, and the checkpoint where that was lowest."""
    losses, judged, best, lowest = [], [], trainer.checkpoint, np.inf
    for _ in epochs:
        losses.append(trainer.run_epoch())
        judged.append(judge(trainer.parameters)["loss"])
        if judged[-1] < lowest:
            best, lowest = trainer.checkpoint, judged[-1]
        elif trainer.epoch - best.epoch >= patience:
            break
    return losses, judged, best

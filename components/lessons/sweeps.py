"""What a page's sweep finds. ``assets/studies/variations.mjs`` does the same in the browser."""

import math
from functools import lru_cache
from statistics import fmean, median

from ..api.messages import FOLDS, TrainRequest
from ..api.settings import MAX_EPOCH, PLANE_DEGREE, SETTINGS, Settings
from ..api.training import train_chunk

SEEDS = 5


def held_out_losses(settings: Settings, name: str, judge: str | None) -> dict[float, float]:
    """By value of the setting: the mean over folds, the median over seeds, or one run's."""
    judge = judge or ("folds" if settings.own else "once")
    seeds = [(settings.seed + n) % 2**32 for n in range(SEEDS if judge == "seeds" else 1)]
    folds = range(1, FOLDS + 1) if judge == "folds" else [0]
    high = PLANE_DEGREE if name == "degree" and settings.n_inputs > 1 else math.inf
    losses = {}
    for value in (each for each in SETTINGS[name].sweep if each <= high):
        varied = (settings.replace(**{name: value}, seed=seed) for seed in seeds)
        found = [_loss(each.model_dump_json(), fold) for each in varied for fold in folds]
        losses[value] = math.inf if math.inf in found else (fmean if folds[0] else median)(found)
    return losses


@lru_cache(maxsize=1024)
def _loss(settings: str, fold: int) -> float:
    """It is infinite if the run diverges."""
    given = Settings.model_validate_json(settings)
    request = TrainRequest(settings=given, fold=fold, until=given.stop, every=MAX_EPOCH)
    reply = train_chunk(request, math.inf)
    return math.inf if reply["diverged"] else float(reply["frames"][-1]["test_loss"])

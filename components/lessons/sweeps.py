"""What a page's sweep finds. ``assets/studies/variations.mjs`` does the same in the browser."""

import math
from functools import lru_cache
from statistics import fmean, median

from ..api.messages import FOLDS, SWEEP_SEEDS, TrainRequest
from ..api.settings import MAX_EPOCH, PLANE_DEGREE, SETTINGS, USUAL_RATES, Settings
from ..api.training import train_chunk


def held_out_losses(settings: Settings, name: str, judge: str | None) -> dict[float | str, float]:
    """By value of the setting: the mean over folds, the median over seeds, or one run's."""
    judge = judge or ("folds" if settings.own else "once")
    seeds = [(settings.seed + n) % 2**32 for n in range(SWEEP_SEEDS if judge == "seeds" else 1)]
    folds = range(1, FOLDS + 1) if judge == "folds" else [0]
    high = PLANE_DEGREE if name == "degree" and settings.n_inputs > 1 else math.inf
    losses = {}
    for value in (each for each in SETTINGS[name].sweep if isinstance(each, str) or each <= high):
        runs = (varied(settings, name, value).replace(seed=seed) for seed in seeds)
        found = [_loss(each.model_dump_json(), fold) for each in runs for fold in folds]
        losses[value] = math.inf if math.inf in found else (fmean if folds[0] else median)(found)
    return losses


def varied(settings: Settings, name: str, value: float | str) -> Settings:
    """A rate that is usual for one optimiser becomes the one that is usual for the next."""
    changes = {name: value, "stop": min(settings.stop, SETTINGS[name].sweep_epochs or MAX_EPOCH)}
    if name == "optimizer" and settings.lr == USUAL_RATES[settings.optimizer]:
        changes["lr"] = USUAL_RATES[str(value)]
    return settings.replace(**changes)


@lru_cache(maxsize=1024)
def _loss(settings: str, fold: int) -> float:
    """For a generator, its vote. It is infinite if the run diverges."""
    given = Settings.model_validate_json(settings)
    request = TrainRequest(settings=given, fold=fold, until=given.stop, every=MAX_EPOCH)
    reply = train_chunk(request, math.inf)
    end = reply["frames"][-1]
    return math.inf if reply["diverged"] else float(end["vote"] or end["test_loss"])

"""The first seconds of the runs that pages open with, so that they move while the engine loads."""

import json
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..api.messages import TrainRequest
from ..api.settings import SETTINGS
from ..api.training import train_chunk
from ..api.wire import Json

SECONDS = 10
_KEYFRAMES_PER_SECOND = {"usual": 15, "fewest": 3}
"""As in ``assets/run/session.mjs``."""


class Opening(NamedTuple):
    """One run, and how far the page will want it at first."""

    settings: str
    state: str | None
    epoch: int | None
    """It opens paused there, or else plays."""

    @property
    def match(self) -> Json:
        """What a request must have in order to be for this run."""
        settings = json.loads(self.settings)
        names = [name for name, row in SETTINGS.items() if row.effect != "clock"]
        return {name: settings[name] for name in ("own", *names)}


def openings(config: Any) -> Iterator[Opening]:
    """Wherever a page's configuration holds what ``read_link`` gives, but for solutions."""
    if isinstance(config, dict) and config.keys() >= {"runs", "epoch"}:
        for run in config["runs"]:
            if len(segments := run["segments"]) == 1:
                yield Opening(json.dumps(run["settings"]), segments[0]["state"], config["epoch"])
    elif isinstance(config, dict):
        yield from openings([part for key, part in config.items() if key != "challenge"])
    elif isinstance(config, list):
        for part in config:
            yield from openings(part)


def record(opening: Opening, *, finely: bool = False) -> Json:
    """A reply to ``train``. Past the first second, it has as few keyframes as the page allows."""
    settings = json.loads(opening.settings)
    speed = settings["speed"]
    every = math.ceil(speed / _KEYFRAMES_PER_SECOND["usual"])
    widest = every * math.ceil(speed / _KEYFRAMES_PER_SECOND["fewest"] / every)
    end = min(settings["stop"], SECONDS * speed) if opening.epoch is None else opening.epoch
    small = (
        settings["flip"] > 0 or (settings["own"] or {}).get("training", settings["samples"]) <= 200
    )

    def chunk(start: Json | None, until: int, gap: int) -> Json:
        asked = {"settings": settings, "checkpoint": start, "until": until, "every": gap}
        return train_chunk(TrainRequest(**asked, with_data=True, with_lowest=small), math.inf)

    start = {"epoch": 0, "state": opening.state} if opening.state else None
    first = chunk(start, min(end, speed), every)
    *frames, last = first["frames"]
    if first["diverged"]:
        return first
    gap = every if finely else widest if opening.epoch is None else max(widest, end // 40)
    rest = chunk({name: last[name] for name in ("epoch", "state")}, end, gap)
    return rest | {"frames": frames + rest["frames"]}

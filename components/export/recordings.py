"""The first seconds of the runs that pages open with, so that they move while the engine loads."""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..api.messages import PACING
from ..api.settings import SETTINGS, Settings
from ..api.wire import Json

SECONDS = 10
_ROUND_EPOCHS = (50, 100, 500, 1000)
"""A link that is written by hand asks for a round epoch, so up to twenty of those are stored."""

USUAL = {
    name: value
    for name, value in Settings().model_dump().items()
    if name == "own" or SETTINGS[name].effect != "clock"
}
"""The defaults of all that makes a run what it is."""


class Opening(NamedTuple):
    """One run, and the keyframes that the page will want at first."""

    settings: str
    state: str | None
    stages: tuple[tuple[int, int], ...]
    """Up to each of these epochs, the gap between keyframes."""

    @property
    def changes(self) -> Json:
        settings = json.loads(self.settings)
        return {name: settings[name] for name in USUAL if settings[name] != USUAL[name]}

    def evenly(self, gap: int) -> "Opening":
        return self._replace(stages=((self.stages[-1][0], gap),))

    def listing(self, recording: Json) -> Json:
        """See ``assets/site/recordings.mjs``."""
        reach = recording["frames"][-1]["epoch"] + recording["diverged"]
        return {"changes": self.changes, "byHand": bool(self.state), "reach": reach}


def openings(config: Any) -> Iterator[Opening]:
    """Wherever a page's configuration holds what ``read_link`` gives, but for solutions."""
    if isinstance(config, dict) and config.keys() >= {"runs", "epoch"}:
        for run in config["runs"]:
            if len(segments := run["segments"]) == 1:
                stages = _stages(run["settings"], config["epoch"])
                settings = json.dumps({name: run["settings"][name] for name in USUAL})
                yield Opening(settings, segments[0]["state"], stages)
    elif isinstance(config, dict):
        yield from openings([part for key, part in config.items() if key != "challenge"])
    elif isinstance(config, list):
        for part in config:
            yield from openings(part)


def _stages(settings: Json, epoch: int | None) -> tuple[tuple[int, int], ...]:
    """It opens paused at ``epoch``, or else plays.

    Past the first second, it has as few keyframes as the page allows.
    """
    speed = math.ceil(settings["speed"])  # epochs are whole
    if settings["stop"] <= PACING["shortRun"]:
        return ((min(settings["stop"], SECONDS * speed) if epoch is None else epoch, 1),)
    every = math.ceil(speed / PACING["usual"])
    widest = every * math.ceil(speed / PACING["fewest"] / every)
    if epoch is None:
        end = min(settings["stop"], SECONDS * speed)
        unit = next(each for each in _ROUND_EPOCHS if end <= 20 * each)
        ends = {min(end, speed), *range(unit, end, unit), end}
    else:
        ends, widest = {min(epoch, speed), epoch}, max(widest, epoch // 40)
    return tuple((until, every if until <= speed else widest) for until in sorted(ends))


def record(opening: Opening, train: Callable[[Json], Json]) -> Json:
    """One reply to ``train`` that holds them all."""
    settings = json.loads(opening.settings)
    small = (
        settings["flip"] > 0 or (settings["own"] or {}).get("training", settings["samples"]) <= 200
    )
    start = {"epoch": 0, "state": opening.state} if opening.state else None
    whole: Json = {"frames": []}
    for until, gap in opening.stages:
        asked = {"settings": settings, "checkpoint": start, "until": until, "every": gap}
        reply = train(asked | {"with_data": "data" not in whole, "with_lowest": small})
        whole |= reply | {"frames": whole["frames"][:-1] + reply["frames"]}
        if reply["diverged"]:
            break
        start = {name: reply["frames"][-1][name] for name in ("epoch", "state")}
    return whole

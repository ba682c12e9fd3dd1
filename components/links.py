"""Reads the page's link. A bad value is named and replaced by its default; nothing raises."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from .messages import Segment, reason
from .settings import MAX_EPOCH, SETTINGS, Setting, Settings

_EPOCH = Setting("epoch", "", "", "clock", None, low=0, high=MAX_EPOCH)
_TRACKERS = ("utm_", "fbclid", "gclid")


def read_link(query: Mapping[str, str]) -> dict[str, Any]:
    """The runs, the epoch to open at (or None), and a sentence for each problem."""
    reader = _Reader(query)
    settings = reader.settings()
    epoch = reader.epoch()
    if epoch is not None:
        settings = settings.replace(stop=max(settings.stop, epoch))
    run = {
        "settings": settings.model_dump(),
        "segments": [segment.model_dump() for segment in reader.segments(settings)],
    }
    return {"runs": [run], "epoch": epoch, "problems": reader.finish()}


class _Reader:
    """Takes keys off the query one by one, so that what is left at the end is unknown."""

    def __init__(self, query: Mapping[str, str]) -> None:
        self._query = {key.strip().lower(): text.strip() for key, text in query.items()}
        self._problems: list[str] = []

    def settings(self) -> Any:
        settings = Settings()
        for name, setting in SETTINGS.items():
            if (text := self._query.pop(name, None)) is None:
                continue
            blank = setting.blank and text.lower() in ("", setting.blank)
            try:
                settings = settings.replace(**{name: None if blank else text.lower()})
            except ValidationError as error:
                fault = error.errors()[0]
                why = reason(fault) if "ctx" in fault else f"must be {setting.expected}"
                kept = getattr(settings, name)
                kept = setting.blank if kept is None else kept
                self._refuse(name, text, why, f"Using the default, {kept}.".replace(".0.", "."))
        return settings

    def epoch(self) -> int | None:
        if (text := self._query.pop("epoch", None)) is None:
            return None
        try:
            return _EPOCH.check(int(text))
        except ValueError:
            self._refuse("epoch", text, f"must be {_EPOCH.expected}", "Starting from 0.")
            return None

    def segments(self, settings: Any) -> list[Segment]:
        """``before=120:0:0.5`` says that λ was 0 and the learning rate 0.5 before epoch 120."""
        text = self._query.pop("before", "")
        latest = Segment(start=0, l2=settings.l2, lr=settings.lr)
        segments, start = [], 0
        try:
            for entry in filter(None, text.split(",")):
                end, l2, lr = entry.split(":")
                segments.append(latest.replace(start=start, l2=l2, lr=lr))
                if int(end) <= start:
                    raise ValueError("epochs must rise")
                start = int(end)
            return [*segments, latest.replace(start=start)]
        except ValueError:
            why = "must list epoch:l2:lr, with rising epochs and values in range"
            self._refuse("before", text, why, "Leaving out the mid-run changes.")
            return [latest]

    def finish(self) -> list[str]:
        unknown = [key for key in self._query if not key.startswith(_TRACKERS)]
        if unknown:
            names = _shorten(", ".join(unknown))
            self._problems.append(f"The link's “{names}” is not a setting, and was ignored.")
        return self._problems

    def _refuse(self, key: str, text: str, why: str, instead: str) -> None:
        self._problems.append(f"The link has {key}={_shorten(text)}, but {key} {why}. {instead}")


def _shorten(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"

"""Reads the page's link. A bad value is named and replaced by its default."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from vfnn_core.documents import reason
from vfnn_core.words import say

from .display import Display
from .messages import MAX_SEGMENTS, Segment
from .own_data import OwnData
from .problem import Problem
from .setting import Setting
from .settings import LIVE, MAX_EPOCH, SETTINGS, TASKS, Settings
from .wire import RefusedError

_EPOCH = Setting("clock", "", high=MAX_EPOCH)
TRACKERS = ("utm_", "fbclid", "gclid")


def read_link(
    query: Mapping[str, str], own: OwnData | None = None, *, strict: bool = False
) -> dict[str, Any]:
    """The runs, their display, the epoch to open at (or None), and a sentence for each problem.

    ``own`` is the data that the tab holds, for ``dataset=own``. With ``strict``, a problem raises
    RefusedError instead.
    """
    reader = _Reader(query, strict)
    first = reader.settings("", reader.own_data(own))
    epoch = reader.epoch()
    sides = {"": first.replace(stop=max(first.stop, epoch or 0))}
    if reader.compares():
        sides["b."] = reader.settings("b.", sides[""])
    runs = [
        {
            "settings": settings.model_dump(),
            "segments": [each.model_dump() for each in reader.segments(prefix, settings)],
        }
        for prefix, settings in sides.items()
    ]
    display = reader.display().model_dump()
    return {"runs": runs, "epoch": epoch, "display": display, "problems": reader.finish()}


class _Reader:
    """Takes keys off the query one by one, so that what is left at the end is unknown."""

    def __init__(self, query: Mapping[str, str], strict: bool) -> None:
        self._strict = strict
        self._query = {key.strip().lower(): text.strip() for key, text in query.items()}
        self._query.pop("lang", None)  # the browser reads it
        self._problems: list[str] = []

    def own_data(self, own: OwnData | None) -> Settings:
        """The settings to start from: those of the task, which the data may imply."""
        dataset, task = (self._query.get(key, "").lower() for key in ("dataset", "task"))
        if dataset == "own" and own:
            return Settings.usual(
                task if task in own.tasks else own.tasks[0], dataset="own", own=own
            )
        if task not in TASKS:
            task = next(
                (name for name, each in TASKS.items() if dataset in each["choices"]["dataset"]),
                "classify",
            )
        usual = Settings.usual(task)
        if dataset == "own":
            instead = say("links.using", value=usual.dataset)
            self._refuse("dataset", self._query.pop("dataset"), say("links.own_data"), instead)
        return usual

    def compares(self) -> bool:
        asked = self._query.pop("compare", "0") != "0"
        return asked or any(key.startswith("b.") for key in self._query)

    def settings(self, prefix: str, settings: Settings) -> Settings:
        """Run B, with the prefix "b.", always shares run A's data and clock."""
        if commas := self._query.get(f"{prefix}width", "").count(","):
            self._query.setdefault(f"{prefix}layers", str(commas + 1))
        if self._query.get(f"{prefix}churn", "0") != "0":
            self._query.setdefault(f"{prefix}pairing", "random")
        for name, setting in SETTINGS.items():
            shared = prefix and setting.effect in ("data", "clock")
            if shared or (text := self._query.pop(prefix + name, None)) is None:
                continue
            blank = setting.blank and text.lower() in ("", setting.blank.lower())
            try:
                settings = settings.replace(**{name: None if blank else text.lower()})
            except ValidationError as error:
                fault = error.errors()[0]
                why = (
                    reason(fault)
                    if "ctx" in fault
                    else say("ranges.must_be", expected=setting.expected)
                )
                kept = getattr(settings, name)
                kept = setting.blank if kept is None else str(kept).removesuffix(".0")
                self._refuse(prefix + name, text, why, say("links.using", value=kept))
        return settings

    def epoch(self) -> int | None:
        if (text := self._query.pop("epoch", None)) is None:
            return None
        try:
            return _EPOCH.check(int(text))
        except ValueError:
            self._refuse(
                "epoch",
                text,
                say("ranges.must_be", expected=_EPOCH.expected),
                say("links.from_start"),
            )
            return None

    def segments(self, prefix: str, settings: Settings) -> list[Segment]:
        segments = [Segment.first(settings)]
        try:
            segments = _changes(text := self._query.pop(prefix + "before", ""), segments[0])
        except ValueError:
            why = say("links.bad_changes", names=":".join(LIVE))
            self._refuse(prefix + "before", text, why, say("links.without_changes"))
        try:
            segments = _edits(text := self._query.pop(prefix + "edit", ""), segments, settings)
        except ValueError:
            why = say("links.bad_edits")
            self._refuse(prefix + "edit", text, why, say("links.without_edits"))
        return segments

    def display(self) -> Display:
        display = Display()
        for name, field in Display.model_fields.items():
            if not (text := self._query.pop(name, "").lower()):
                continue
            try:
                listed = isinstance(field.default, tuple)
                display = display.replace(**{name: text.split(",") if listed else text})
            except ValidationError as error:
                fault = error.errors()[0]
                miscounted = fault["type"] in ("missing", "too_long", "too_short")
                why = reason(fault).replace("Input should", "must")
                why = say("links.wrong_count") if miscounted else why
                self._refuse(name, text, why, say("links.using_default"))
        return display

    def finish(self) -> list[str]:
        unknown = [key for key in self._query if not key.startswith(TRACKERS)]
        if unknown:
            names = _shorten(", ".join(unknown))
            problem = say("links.unknown", names=names)
            self._note(problem, say("links.ignored", problem=problem))
        return self._problems

    def _refuse(self, key: str, text: str, why: str, instead: str) -> None:
        problem = say("links.refused", key=key, value=_shorten(text), why=why)
        self._note(problem, f"{problem}. {instead}")

    def _note(self, problem: str, with_outcome: str) -> None:
        if self._strict:
            raise RefusedError(problem) from None
        self._problems.append(with_outcome)


def _changes(text: str, latest: Segment) -> list[Segment]:
    """``120:0:0.5`` says that λ was 0 and the learning rate 0.5 before epoch 120.

    Any further live settings follow. Those that an entry leaves out were at their defaults.
    """
    segments, start = [], 0
    for end, *values in _entries(text):
        live = zip(LIVE[: max(2, len(values))], values, strict=True)
        segments.append(Segment.model_validate({"start": start, **dict(live)}))
        if int(end) <= start:
            raise ValueError("epochs must rise")
        start = int(end)
    return [*segments, latest.replace(start=start)]


def _edits(text: str, segments: list[Segment], settings: Settings) -> list[Segment]:
    """``120:AACAPw…`` gives the state that was set by hand at epoch 120, in URL-safe base64."""
    if not text:
        return segments
    problem, starts = Problem(settings), [segment.start for segment in segments]
    by_start = dict(zip(starts, segments, strict=True))
    for epoch, packed in _entries(text):
        within = segments[bisect_right(starts, int(epoch)) - 1]
        state = packed.replace("-", "+").replace("_", "/") + "=" * (-len(packed) % 4)
        edit = within.replace(start=epoch, state=state)
        problem.check_state("edit", edit.state)
        by_start[edit.start] = edit
    return [by_start[start] for start in sorted(by_start)]


def _entries(text: str) -> list[list[str]]:
    if text.count(",") >= MAX_SEGMENTS // 2 - 1:  # changes and edits together must fit in a run
        raise ValueError("too many entries")
    return [entry.split(":") for entry in text.split(",") if entry]


def _shorten(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"

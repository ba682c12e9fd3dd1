"""The list of lessons, and each lesson's page."""

from itertools import pairwise
from typing import Any

from dash import html

from vfnn_core.words import say

from ..api import homework
from ..api.own_data import LONGEST_NAME
from ..page.controls import dock, toolbar
from ..page.dialogs import dialog, study_dialog
from ..page.elements import attributes
from ..page.frame import frame, language_menu
from ..page.panels import panels
from ..page.playground import live_config
from ..page.progress import progress
from ..page.widgets import Widget
from .format import STUDIES, Lesson
from .loading import LessonIndex, load_lessons
from .steps import for_browser


def lesson_pages(root: str, index: LessonIndex) -> dict[str, html.Div]:
    """By address. Every step has one of its own, and they share the lesson's page."""
    lessons, pages = index.lessons, {"lessons": _contents(root, index)}
    following = [*list(lessons)[1:], None]
    for (name, lesson), after in zip(lessons.items(), following, strict=False):
        onward = (
            (f"lessons/{after}", lessons[after].title) if after else ("", say("course.playground"))
        )
        page = _lesson(root, name, lesson, onward, index.left_out.get(name))
        steps = ["", *(f"/{number}" for number in range(1, len(lesson.steps) + 1))]
        pages |= {f"lessons/{name}{step}": page for step in steps}
    return pages


def own_language(index: LessonIndex, path: str) -> str:
    """The one that the lesson at this address asks the page to speak, or nothing."""
    kind, name, *_ = *path.split("/"), ""
    return (kind == "lessons" and name in index.lessons and index.lessons[name].lang) or ""


def _language(lesson: Lesson) -> str:
    """Of its text, for screen readers and the browser's translator."""
    return lesson.lang or "en"


def _tasks(lesson: Lesson) -> list[dict[str, Any]]:
    return [
        {"id": step.id, "kind": kind, "number": number, "title": step.title}
        | {"points": getattr(step, kind).points}
        for number, step in enumerate(lesson.steps, 1)
        for kind in step.exercises
    ]


def _contents(root: str, index: LessonIndex) -> html.Div:
    cards = [
        html.Li(
            Widget(
                "LessonCard",
                [
                    html.Span(number, className="number"),
                    html.H3(lesson.title, lang=_language(lesson)),
                    html.P(lesson.summary, lang=_language(lesson)),
                    html.Small(say("course.steps", count=len(lesson.steps))),
                ],
                address=f"{root}lessons/{name}",
                tasks=_tasks(lesson),
            )
        )
        for number, (name, lesson) in enumerate(index.lessons.items(), 1)
    ]
    introduction = say("course.introduction")
    heading = html.H2(say("course.heading"))
    faults = [html.P(fault, className="flaw") for fault in index.left_out.values()]
    parts: list[Any] = [heading, html.P(introduction), *faults]
    titles = _sections(index)
    for first, end in pairwise(sorted({0, *titles, len(cards)})):
        parts += [titles.get(first), html.Ol(cards[first:end], start=str(first + 1))]
    return frame("lessons", root, {}, [], [html.Main(parts, className="contents")])


def _sections(index: LessonIndex) -> dict[int, html.H2]:
    """By the place of the first lesson under each. A teacher's own lessons get a heading too."""
    titles = {len(load_lessons("").lessons): html.H2(say("course.more"), className="section")}
    for place, lesson in enumerate(index.lessons.values()):
        if lesson.section:
            titles[place] = html.H2(lesson.section, lang=_language(lesson), className="section")
    return titles


def _lesson(
    root: str, name: str, lesson: Lesson, onward: tuple[str, str], fault: str | None
) -> html.Div:
    """``fault`` is of a file that was to replace this built-in lesson."""
    notes = [fault and html.P(fault, className="flaw"), Widget("StorageNotice")]
    body = _body(lesson, say("hand_in.title"), say("hand_in.hint"), notes, Widget("HandIn"))
    return frame("lesson", root, _config(root, name, lesson, onward), [], body)


def assignment_page(root: str, name: str, lesson: Lesson) -> html.Div:
    """The lesson alone, on a course platform. See ``assets/pages/assignment.mjs``."""
    config = _config(root, name, lesson, ("", title := say("scorm.title"))) | {"alone": True}
    body = _body(
        lesson,
        title,
        say("scorm.hint"),
        [Widget("PlatformNotice")],
        Widget("MyAnswers"),
        language_menu(),
    )
    return frame("lesson", root, config, [], body)


def _config(root: str, name: str, lesson: Lesson, onward: tuple[str, str]) -> dict[str, Any]:
    exercises = [getattr(step, kind) for step in lesson.steps for kind in step.exercises]
    return live_config() | {
        "lesson": {
            "name": name,
            "address": f"{root}lessons/{name}",
            "title": lesson.title,
            "lang": lesson.lang,
            "steps": [for_browser(lesson, step) for step in lesson.steps],
            "tasks": _tasks(lesson),
            "hasPoints": any("points" in each.model_fields_set for each in exercises),
            "onward": {"address": root + onward[0], "title": onward[1]},
        },
        "homework": {
            "format": homework.FORMAT,
            "version": homework.FORMAT_VERSION,
            "maxBytes": homework.MAX_BYTES,
            "longestAnswer": homework.LONGEST_ANSWER,
            "longestName": LONGEST_NAME,
        },
    }


def _body(
    lesson: Lesson,
    title: str,
    hint: str,
    notes: list[Any],
    answers: Widget,
    menu: Widget | None = None,
) -> list[Any]:
    """``title`` and ``hint`` are those of the dialog that holds the ``answers``."""
    opener = Widget("Opener", dialog="hand-in", label=title, hint=hint) if _tasks(lesson) else None
    name = html.P(lesson.title, className="label", lang=_language(lesson))
    text = html.Aside(
        [
            html.Div([name, opener, menu], className="title"),
            *notes,
            html.Nav(
                Widget("StepList"), id="step-list", **attributes(aria_label=say("lesson.steps"))
            ),
            html.Article(
                Widget("StepText"),
                id="step",
                lang=_language(lesson),
                tabIndex="0",
                **attributes(aria_live="polite"),
            ),
            Widget("StepButtons"),
        ]
    )
    figures = [
        Widget("Graph"),
        Widget("Withheld"),
        *map(study_dialog, STUDIES),
    ]
    main = html.Main([dock(toolbar(in_lesson=True)), panels(in_lesson=True), progress(), *figures])
    return [
        html.Div([text, main], className="lesson"),
        study_dialog("replay"),
        dialog("hand-in", title, answers),
    ]

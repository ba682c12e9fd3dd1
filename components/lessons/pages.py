"""The list of lessons, and each lesson's page."""

from dash import html

from ..page.controls import compare_bar, dock, toolbar
from ..page.dialogs import replay_dialog, variance_dialog
from ..page.elements import attributes, icon_button, text_button
from ..page.frame import frame
from ..page.panels import panels
from ..page.playground import live_config
from ..page.progress import progress
from .format import Lesson
from .loading import for_browser


def lesson_pages(root: str, lessons: dict[str, Lesson]) -> dict[str, html.Div]:
    """By address. Every step has one of its own, and they share the lesson's page."""
    pages = {"lessons": _contents(root, lessons)}
    following = [*list(lessons)[1:], None]
    for (name, lesson), after in zip(lessons.items(), following, strict=False):
        onward = (f"lessons/{after}", lessons[after].title) if after else ("", "The playground")
        page = _lesson(root, name, lesson, onward)
        steps = (f"/{number}" for number in range(1, len(lesson.steps) + 1))
        pages |= {f"lessons/{name}{step}": page for step in ("", *steps)}
    return pages


def _contents(root: str, lessons: dict[str, Lesson]) -> html.Div:
    cards = [
        html.Li(
            html.A(
                [
                    html.Span(number, className="number"),
                    html.H3(lesson.title),
                    html.P(lesson.summary),
                    html.Small(f"{len(lesson.steps)} steps"),
                ],
                href=f"{root}lessons/{name}",
            )
        )
        for number, (name, lesson) in enumerate(lessons.items(), 1)
    ]
    introduction = (
        "Each lesson takes five to ten minutes and needs only school mathematics. "
        "The models are real, and train as you watch."
    )
    heading = html.H2("From the perceptron to vector fields and regularization")
    main = html.Main([heading, html.P(introduction), html.Ol(cards)], className="contents")
    return frame("lessons", root, {}, [], [main])


def _lesson(root: str, name: str, lesson: Lesson, onward: tuple[str, str]) -> html.Div:
    config = live_config() | {
        "lesson": {
            "address": f"{root}lessons/{name}",
            "title": lesson.title,
            "steps": [for_browser(lesson, step) for step in lesson.steps],
            "onward": {"address": root + onward[0], "title": onward[1]},
        }
    }
    text = html.Aside(
        [
            html.P(lesson.title, className="label"),
            html.Nav(id="step-list", **attributes(aria_label="Steps")),
            html.Article(id="step", tabIndex="0", **attributes(aria_live="polite")),
            html.Div(
                [
                    html.A("Open in the playground", id="to-playground", href=root),
                    icon_button("restart", "Reset this step", "reset-step"),
                    text_button("Back", "previous-step"),
                    text_button("Next", "next-step"),
                ],
                className="buttons",
            ),
        ]
    )
    graph = html.Section(id="graph", hidden=True, **attributes(aria_label="Computational graph"))
    main = html.Main([dock(toolbar(step_key=False), compare_bar()), panels(), progress(), graph])
    body = [html.Div([text, main], className="lesson"), variance_dialog(), replay_dialog()]
    return frame("lesson", root, config, [], body)

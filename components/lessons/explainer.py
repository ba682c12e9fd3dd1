"""The illustrated explanation under the playground; see ``assets/lesson/explainer.mjs``."""

import tomllib
from pathlib import Path

from dash import html

from vfnn_core.words import say

from ..page.elements import around, attributes
from ..page.frame import FIRST_LESSON
from ..page.widgets import Widget
from .folder import Folder
from .format import Lesson, Step
from .steps import for_browser

_TITLES = {
    "generate": {"input-space": "panels.titles.pairs", "transformed-space": "panels.titles.samples"}
}
"""In place of the pictures' usual titles."""


def _read() -> Lesson:
    """In the language that is spoken."""
    path = Path(__file__).with_name("explainer.toml")
    source = tomllib.loads(path.read_text("utf-8"))
    for step in source["steps"]:
        idea = step.pop("idea")
        step |= {part: say(f"explainer.ideas.{idea}.{part}") for part in ("title", "text")}
    source |= {"title": say("explainer.title"), "summary": say("explainer.summary")}
    return Lesson.model_validate(source, context=Folder(path.parent))


EXPLAINER = _read()
"""In English."""


def explainer(root: str) -> html.Article:
    lesson = _read()
    links = {
        "above": html.A(say("explainer.above"), href="#playground"),
        "course": html.A(say("explainer.course"), href=root + FIRST_LESSON),
    }
    onward = html.P(around("explainer.onward", **links))
    title = html.Cite("Vector Field Neural Networks", lang="en")
    source = html.P(around("explainer.source", title=title), className="source")
    opening = html.Div([html.H2(lesson.title), html.P(lesson.summary)], className="opening")
    return html.Article(
        [
            opening,
            *(_idea(lesson, number, step) for number, step in enumerate(lesson.steps, 1)),
            html.Div([onward, source], className="ending"),
        ],
        id="how-it-works",
        **attributes(aria_label=lesson.title, role="region"),
    )


def _idea(lesson: Lesson, number: int, step: Step) -> Widget:
    shown = for_browser(lesson, step)
    titles = _TITLES.get(shown["opened"]["runs"][0]["settings"]["task"], {})
    pictures = [
        html.Div(
            [
                html.Small(title := say(titles.get(name, f"explainer.pictures.{name}"))),
                html.Div(
                    html.Canvas(
                        role="img",
                        **attributes(aria_label=f"{step.title}: {title.lower()}"),
                    ),
                    className="view",
                    **attributes(data_shows=name),
                ),
            ]
        )
        for name in step.panels
    ]
    return Widget("Idea", pictures, step=shown, number=number)

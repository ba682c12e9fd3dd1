"""The illustrated explanation under the playground; see ``assets/lesson/explainer.mjs``."""

import json
from itertools import starmap
from pathlib import Path

from dash import html

from ..page.elements import attributes
from ..page.progress import READOUTS
from .format import Step
from .reading import read_lesson
from .steps import for_browser

EXPLAINER = read_lesson(Path(__file__).with_name("explainer.toml"))
_PICTURES = {
    "input-space": "Where the points start",
    "vector-field": "The field",
    "transformed-space": "Where they are carried",
}


def explainer(root: str) -> html.Article:
    onward = html.P(
        [
            "That is the whole model. ",
            html.A("Try it above", href="#playground"),
            ", or ",
            html.A("take the course", href=f"{root}lessons"),
            ", which leads from one neuron to neural ODEs.",
        ]
    )
    source = html.P(
        [
            "The model is from the dissertation ",
            html.Cite("Vector Field Neural Networks"),
            " and its paper: D. Vieira et al., “Vector field based neural networks”, ESANN 2018, "
            "pp. 579–584.",
        ],
        className="source",
    )
    opening = html.Div([html.H2(EXPLAINER.title), html.P(EXPLAINER.summary)], className="opening")
    return html.Article(
        [
            opening,
            *starmap(_idea, enumerate(EXPLAINER.steps, 1)),
            html.Div([onward, source], className="ending"),
        ],
        id="how-it-works",
        **attributes(aria_label=EXPLAINER.title, role="region"),
    )


def _idea(number: int, step: Step) -> html.Section:
    pictures = [
        html.Div(
            [
                html.Small(_PICTURES[name]),
                html.Div(
                    html.Canvas(
                        role="img",
                        **attributes(aria_label=f"{step.title}: {_PICTURES[name].lower()}"),
                    ),
                    className="view",
                    **attributes(data_shows=name),
                ),
            ]
        )
        for name in step.panels
    ]
    figures = [
        html.Span([f"{READOUTS[name]} ", html.Strong(**attributes(data_figure=name))])
        for name in step.readouts
    ]
    figure = html.Figure(
        [html.Div(pictures, className="pictures"), html.Div(figures, className="dials")]
    )
    described = json.dumps(for_browser(EXPLAINER, step))
    words = html.Div([html.H3([html.Span(number), step.title]), html.Div(className="words")])
    return html.Section([words, figure], **attributes(data_step=described))

"""The toolbar, built from the table of settings."""

from collections import defaultdict
from typing import Any
from urllib.parse import quote

from dash import html

from vfnn_core import make_dataset
from vfnn_core.data.datasets import DATASETS

from ..api.setting import MORE, Setting
from ..api.settings import SETTINGS
from .elements import attributes, icon, icon_button, menu, select, text_button
from .presets import PRESETS
from .terms import term


def dock(*bars: Any) -> html.Div:
    """The bars of controls, then the notices. On a phone they stay in view as the page scrolls."""
    return html.Div([*bars, html.Div(id="notices", role="status")], className="dock")


def toolbar(*, step_key: bool = True) -> html.Section:
    """``step_key`` says whether → trains an epoch. In a lesson it turns the page."""
    places = defaultdict(list)
    for name, setting in SETTINGS.items():
        if setting.place:
            places[setting.place].append(_control(name, setting))
    sliders = places.pop("toolbar")
    sliders[-2:-2] = places.pop("penalty")  # before the learning rate and the steps
    more = [html.Fieldset([html.Legend(heading), *places[heading]]) for heading in MORE]
    return html.Section(
        [
            _transport(step_key),
            _dataset_picker(SETTINGS["dataset"]),
            html.Div(sliders, className="sliders"),
            menu("more", "More", more),
        ],
        className="toolbar",
        **attributes(aria_label="Controls"),
    )


def _transport(step_key: bool) -> html.Div:
    epoch = html.Span(id="epoch", **attributes(data_testid="epoch"))
    return html.Div(
        [
            icon_button("restart", "Restart", "restart", "Restart, with the same seed"),
            icon_button("play", "Play", "play", "Play or pause (Space)"),
            icon_button("step", "Step", "step", "Train one epoch" + (" (→)" if step_key else "")),
            icon_button("dice", "New seed", "new-seed", "New seed: other points, other weights"),
            html.Div(
                [html.Span("Epoch", className="label", **term("epoch")), epoch], className="epoch"
            ),
        ],
        className="transport",
        **attributes(data_control="transport"),
    )


def _control(name: str, setting: Setting) -> html.Div:
    """Dash has no native input, so the browser puts one into the slot; see ``controls.mjs``."""
    title: Any = [setting.label, " ", html.Var(setting.symbol)] if setting.symbol else setting.label
    return html.Div(
        [
            html.Label(title, htmlFor=f"{name}-input", className="label"),
            html.Span(className="value"),
            html.Div(className="slot"),
            *(_beside_lambda() if name == "l2" else []),
            html.Small(setting.help, id=f"{name}-help", className="help"),
        ],
        className="control penalty" if setting.place == "penalty" else "control",
        **attributes(data_control=name, data_meaning=setting.help),
    )


def _beside_lambda() -> list[Any]:
    """The menu of regularizers, and a link: the default run neither overfits nor folds."""
    others = {name: row.label for name, row in SETTINGS.items() if row.place == "penalty"}
    link = "?" + PRESETS["overfitting"]["link"]
    return [
        html.Span(
            [icon("chevron"), select("regularizer", "Regularizer", others)], id="penalty-menu"
        ),
        html.A("See what λ does", href=link, **attributes(data_preset="overfitting")),
        html.Span(id="penalty-also"),
    ]


def compare_bar() -> html.Div:
    sides = [
        html.Button(label, className="text-button", value=value, **attributes(data_action="side"))
        for value, label in (("a", "A"), ("b", "B"), ("both", "Both"))
    ]
    return html.Div(
        [
            html.P(id="differences"),
            html.Span("The controls change", className="label"),
            html.Div(sides, role="group", **attributes(aria_label="The controls change")),
        ],
        className="compare-bar second",
    )


def draw_bar() -> html.Div:
    return html.Div(
        [
            html.Div(id="draw-tools", role="group", **attributes(aria_label="Brush")),
            html.P(id="draw-status"),
            text_button("Undo stroke", "undo-stroke"),
            text_button("Redo stroke", "redo-stroke"),
            text_button("Clear", "clear-points"),
            text_button("Done", "done-drawing"),
        ],
        id="draw-bar",
        hidden=True,
    )


def _dataset_picker(setting: Setting) -> html.Div:
    buttons = [
        html.Button(
            className="thumbnail",
            children=_thumbnail(name),
            title=label,
            value=name,
            **attributes(aria_label=label),
        )
        for name, label in setting.choices.items()
        if name in DATASETS
    ]
    commands = {"draw": "Draw points", "upload": "Upload a table…"}
    opener = html.Button(
        icon("plus"),
        className="thumbnail own",
        title="Your own data: draw it, or upload a table",
        **attributes(aria_label="Your own data", aria_expanded="false", data_action="own-data"),
    )
    sheet = [
        *(text_button(label, action) for action, label in commands.items()),
        html.Div(id="own-sets"),
    ]
    own = html.Div(
        [opener, html.Div(sheet, className="sheet commands", hidden=True)], className="menu"
    )
    return html.Div(
        [
            html.Span(setting.label, className="label"),
            html.Span(className="value"),
            html.Div([*buttons, own], className="thumbnails"),
        ],
        className="datasets",
        role="group",
        **attributes(data_control="dataset", aria_label="Data set"),
    )


def _thumbnail(name: str) -> list[html.Span]:
    """A CSS mask of each class's points, so that the theme can colour them."""
    X, y = make_dataset(name, n_samples=180)
    masks = []
    for label in range(y.max() + 1):
        dots = "".join(f"M{across:.1f} {-up:.1f}h0" for across, up in 10 * X[y == label])
        svg = (
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-30 -30 60 60'>"
            f"<path d='{dots}' stroke='black' stroke-width='3.4' stroke-linecap='round'/></svg>"
        )
        mask = f'url("data:image/svg+xml,{quote(svg)}")'
        masks.append(html.Span(style={"maskImage": mask, "background": f"var(--class-{label})"}))
    return masks

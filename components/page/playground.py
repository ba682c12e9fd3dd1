"""The playground, put together."""

from typing import Any

from dash import html

from vfnn_core.data.curves import CURVES
from vfnn_core.model.integrators import RESIDUAL_LIMIT
from vfnn_core.words import say

from ..api.display import Display
from ..api.messages import FOLDS, PACING, PATIENCE, SWEEP_SEEDS
from ..api.saved_runs import FORMAT_VERSION
from ..api.settings import MAX_CALLS, PLANE_DEGREE, SETTINGS, TASKS, USUAL_RATES, Settings
from ..api.wire import MAX_REQUEST_BYTES
from .controls import dock, further_settings, toolbar
from .dialogs import dialog, embed_dialog, study_dialog, table_dialog
from .elements import attributes, text_button
from .frame import FIRST_LESSON, frame
from .panels import panels
from .presets import GALLERY, PRESETS
from .progress import progress
from .widgets import Widget

_FILE_MENU = {
    "run": ("save", "open", "embed", "csv", "python"),
    "picture": ("png-all", "", "svg-chart"),
    "video": ("film-training", "film-flow"),
}
"""The empty name stands for a button for each panel on screen."""


def live_config() -> dict[str, Any]:
    """What the browser needs in order to run the panels and their controls."""
    return {
        "settings": {name: row.for_browser(name) for name, row in SETTINGS.items()},
        "usual": Settings().model_dump(),
        "tasks": TASKS,
        "oneInput": [name for name, curve in CURVES.items() if curve.n_inputs == 1],
        "planeDegree": PLANE_DEGREE,
        "folds": FOLDS,
        "patience": PATIENCE,
        "pacing": PACING,
        "display": Display().model_dump(),
        "formatVersion": FORMAT_VERSION,
        "usualRates": USUAL_RATES,
        "residualLimit": RESIDUAL_LIMIT,
        "maxCalls": MAX_CALLS,
        "sweepSeeds": SWEEP_SEEDS,
        "maxBytes": MAX_REQUEST_BYTES,
    }


def playground(root: str) -> html.Div:
    """The whole page. ``root`` is the path that the app is served under."""
    bars = dock(toolbar(), Widget("CompareBar"), Widget("DrawBar"))
    figures = html.Div([panels(), progress()], className="figures")
    workspace = html.Div([figures, further_settings()], className="workspace")
    main = html.Main([_welcome(root), bars, workspace])
    dialogs = [
        *map(study_dialog, ("sweep", "variance", "replay", "paths")),
        dialog("gallery", say("gallery.title"), Widget("Gallery", groups=GALLERY)),
        embed_dialog(),
        dialog("python", say("python.title"), Widget("Script")),
        table_dialog(),
    ]
    return frame(
        "playground", root, live_config() | {"presets": PRESETS}, _actions(), [main, *dialogs]
    )


def _welcome(root: str) -> Widget:
    """For a visit that names no run; see ``welcome.mjs``."""
    ideas = [
        html.Span(say(f"welcome.ideas.{task}") + " ", className=f"idea-{task}") for task in TASKS
    ]
    presets = {"overfitting": say("welcome.overfit"), "spiral": say("welcome.spiral")}
    steps = [
        html.A(
            say("welcome.start"),
            href=f"{root}{FIRST_LESSON}",
            title=say("welcome.start_hint"),
        ),
        *(
            html.A(label, href="?" + PRESETS[name]["link"], **attributes(data_preset=name))
            for name, label in presets.items()
        ),
    ]
    return Widget(
        "WelcomeStrip",
        [
            html.P([*ideas, html.A(say("welcome.how"), href="#how-it-works")]),
            html.Nav(steps, **attributes(aria_label=say("welcome.next_steps"))),
        ],
    )


def _actions() -> list[Any]:
    return [
        Widget("Opener", dialog="gallery", label=say("gallery.title"), hint=say("gallery.hint")),
        Widget("Menu", Widget("Experiments"), name="experiments", label=say("experiments.title")),
        html.Span(className="divider"),
        text_button(say("share.button"), "share", "link", say("share.hint")),
        Widget("Menu", _file_menu(), name="file", label=say("file_menu.title")),
    ]


def _file_menu() -> list[html.Fieldset]:
    return [
        html.Fieldset(
            [
                html.Legend(say(f"file_menu.groups.{group}")),
                *map(_command, commands),
            ],
            className="commands",
        )
        for group, commands in _FILE_MENU.items()
    ]


def _command(name: str) -> Any:
    return text_button(say(f"file_menu.commands.{name}"), name) if name else Widget("SavePanels")

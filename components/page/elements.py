"""Small pieces that every part of the page uses."""

from typing import Any

from dash import html

from vfnn_core.words import say


def attributes(**values: str) -> dict[str, Any]:
    """``aria_label="x"`` as ``{"aria-label": "x"}``, which is no Python identifier."""
    return {name.replace("_", "-"): value for name, value in values.items()}


def around(key: str, **elements: Any) -> list[Any]:
    """A sentence of the catalogue, with elements in the places of its values."""
    parts = say(key, **{name: f"\0{name}\0" for name in elements}).split("\0")
    return [elements[part] if index % 2 else part for index, part in enumerate(parts)]


def icon(name: str) -> html.Span:
    return html.Span(className=f"icon icon-{name}", **attributes(aria_hidden="true"))


def icon_button(name: str, label: str, action: str, hint: str = "") -> html.Button:
    """The browser finds it by its ``action``."""
    return html.Button(
        icon(name),
        className="icon-button",
        title=hint or label,
        **attributes(aria_label=label, data_action=action),
    )


def text_button(label: Any, action: str, icon_name: str = "", hint: str = "") -> html.Button:
    return html.Button(
        [icon(icon_name), html.Span(label)] if icon_name else label,
        className="text-button",
        title=hint or None,
        **attributes(data_action=action),
    )

"""A lesson's text as HTML: Markdown, with LaTeX between dollar signs turned into MathML."""

import html
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _mathml(latex: str, options: dict[str, Any]) -> str:
    try:
        math = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter's errors share no base class
        raise ValueError(f"the formula ${latex}$ cannot be read") from None
    for element in math.iter():
        element.attrib.pop("href", None)
        element.text = element.text and html.unescape(element.text)
        if (element.text or "").startswith("\\"):
            raise ValueError(f"the formula ${latex}$ has the unknown command {element.text}")
    return ElementTree.tostring(math, encoding="unicode")


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin, renderer=_mathml)


def to_html(text: str) -> str:
    """Any markup in ``text`` itself stays text."""
    return _MARKDOWN.render(text)

"""A lesson's text as HTML: Markdown, with LaTeX between dollar signs turned into MathML."""

import html
import re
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
_STOP_AFTER_MATH = re.compile(r"(</math>)(</span>)([.,:;?!)]+)")
"""The stop goes inside the formula's span, or a line could begin with it."""


def to_html(text: str) -> str:
    """Any markup in ``text`` itself stays text."""
    return _STOP_AFTER_MATH.sub(r"\1\3\2", _MARKDOWN.render(text))

"""A lesson's text as HTML: Markdown with tables, images from its folder, and LaTeX in dollars.

What cannot be shown is a flaw: a note stands in its place, and the rest of the lesson works.
"""

import base64
import html
import re
from pathlib import PurePath
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .folder import Folder
from .formulas import EATEN, to_mathml

_IMAGES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp"}
_IMAGES |= {"avif": "avif", "svg": "svg+xml"}
_FLAW = '<span class="flaw">{}</span>'
_FILE_NAME = re.compile(r"(?!/)[^:?#]+\.\w+")
_SLIPS = {
    r"\$\\[a-z]+": "The formula {}… is not closed. In a table, write \\vert for a bar.",
    r"\\[a-z]+\{\S*": "LaTeX such as {} must stand between dollar signs.",
    r"!\[.*\]\(.* .*\)": "In {}, put the file’s name between < and >, as it has a space.",
}
"""What Markdown has left as plain text, and what to say of it."""
_STOP_AFTER_MATH = re.compile(r"(</math>)(</span>)([.,:;?!)]+)")
"""The stop goes inside the formula's span, or a line could begin with it."""


def to_html(text: str, folder: Folder | None = None) -> str:
    """Any markup in ``text`` itself stays text."""
    text = re.sub(rf"\$(?={EATEN})", "$\b", text)  # or it would be trimmed away as white space
    return _STOP_AFTER_MATH.sub(r"\1\3\2", _MARKDOWN.render(text, {"folder": folder}))


def flaws_in(markup: str) -> list[str]:
    return list(map(html.unescape, re.findall(_FLAW.format("([^<]*)"), markup)))


def _flaw(text: str) -> str:
    return _FLAW.format(html.escape(" ".join(text.split())))


def _formula(latex: str, options: dict[str, Any]) -> str:
    try:
        return to_mathml(latex, options["display_mode"])
    except ValueError as error:
        return _flaw(
            f"The formula ${latex.strip().replace(chr(8), '')[:200]}$ cannot be shown: {error}."
        )


def _text(_: Any, tokens: list[Token], index: int, *__: Any) -> str:
    text = tokens[index].content
    slips = ((re.search(slip, text), advice) for slip, advice in _SLIPS.items())
    note = next((_flaw(advice.format(found[0][:40])) for found, advice in slips if found), "")
    return html.escape(text, quote=False) + note


def _link(renderer: Any, tokens: list[Token], index: int, options: Any, env: Any) -> str:
    """A link to a file in the lesson's folder holds that file, as an image does."""
    attributes, note = tokens[index].attrs, ""
    if _FILE_NAME.fullmatch(name := unquote(str(attributes["href"]))):
        try:
            content = base64.b64encode(env["folder"].beside(name)).decode()
            attributes["href"] = f"data:application/octet-stream;base64,{content}"
            attributes["download"] = PurePath(name).name
        except ValueError as error:
            note = _flaw(f"A link leads nowhere: {error}.")
    return note + str(renderer.renderToken(tokens, index, options, env))


def _image(renderer: Any, tokens: list[Token], index: int, options: Any, env: Any) -> str:
    """It goes into the page itself, so that no route gives out the folder's files."""
    source = str(tokens[index].attrs["src"])
    try:
        if not source.startswith("data:"):
            tokens[index].attrs["src"] = _embedded(unquote(source), env["folder"])
    except ValueError as error:
        return _flaw(f"An image cannot be shown: {error}.")
    return str(renderer.image(tokens, index, options, env))


def _embedded(name: str, folder: Folder) -> str:
    if "//" in name:
        raise ValueError(f"“{name}” is on another site. Save it in the lesson’s folder")
    if not (kind := _IMAGES.get(PurePath(name).suffix[1:].lower())):
        raise ValueError(f"“{name}” must end in one of {', '.join(_IMAGES)}")
    return f"data:image/{kind};base64,{base64.b64encode(folder.beside(name)).decode()}"


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=_formula, double_inline=True)
_MARKDOWN.add_render_rule("image", _image)
_MARKDOWN.add_render_rule("link_open", _link)
_MARKDOWN.add_render_rule("text", _text)

"""A lesson's text as HTML: Markdown with tables, images from its folder, and LaTeX in dollars.

What cannot be shown is a flaw: a note stands in its place, and the rest of the lesson works.
"""

import base64
import html
import re
import secrets
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .folder import Folder
from .formulas import EATEN, to_mathml
from .limits import INLINE_IMAGE

_IMAGES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp"}
_IMAGES |= {"avif": "avif", "svg": "svg+xml"}
_FLAW = '<span class="flaw">{}</span>'
_FILE_NAME = re.compile(r"(?!/)[^:?#]+\.\w+")
_SLIPS = {
    r"\$\\[a-z]+": "The formula {}… is not closed. In a table, write \\vert for a bar.",
    r"\\[a-z]+\{\S*": "LaTeX such as {} must be between dollar signs.",
    r"!\[[^\[\]]*+\]\([^ )]{0,200}+ .{0,200}?\)": (
        "In {}, put the file’s name between < and >, because it has a space."
    ),
}
"""What Markdown has left as plain text, and what to say of it."""
_STOP_AFTER_MATH = re.compile(r"(</math>)(</span>)([.,:;?!)]+)")
"""The stop goes inside the formula's span, or a line could begin with it."""


def to_html(text: str, folder: Folder | None = None) -> str:
    """Any markup in ``text`` itself stays text."""
    text = re.sub(rf"\$(?={EATEN})", "$\b", text)  # or it would be trimmed away as white space
    folder, mark, images = folder or Folder(Path()), secrets.token_hex(8), []
    folder.budget.spend()

    def set_aside(image: re.Match[str]) -> str:
        images.append(image[0])
        return f"{mark}{len(images) - 1}x"

    def put_back(place: re.Match[str]) -> str:
        folder.budget.spend(len(image := images[int(place[1])]))
        return image

    markup = _MARKDOWN.render(INLINE_IMAGE.sub(set_aside, text), {"folder": folder})
    return re.sub(rf"{mark}(\d+)x", put_back, _STOP_AFTER_MATH.sub(r"\1\3\2", markup))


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
    env["folder"].budget.spend(len(str(attributes)))  # one reference may be used many times
    if _FILE_NAME.fullmatch(name := unquote(str(attributes["href"]))):
        try:
            content = base64.b64encode(env["folder"].beside(name)).decode()
            attributes["href"] = f"data:application/octet-stream;base64,{content}"
            attributes["download"] = PurePath(name).name
        except ValueError as error:
            note = _flaw(f"A link is broken: {error}.")
    return note + str(renderer.renderToken(tokens, index, options, env))


def _image(renderer: Any, tokens: list[Token], index: int, options: Any, env: Any) -> str:
    """It goes into the page itself, so that no route gives out the folder's files."""
    source = str(tokens[index].attrs["src"])
    env["folder"].budget.spend(len(str(tokens[index].attrs)))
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


def _in_time(state: Any, *_: Any) -> bool:
    """A rule of the parser that matches nothing."""
    state.env["folder"].budget.spend()
    return False


def _timed(rule: Any) -> Any:
    def render(_: Any, tokens: list[Token], index: int, options: Any, env: Any) -> Any:
        env["folder"].budget.spend()
        return rule(tokens, index, options, env)

    return render


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=_formula, double_inline=True)
_MARKDOWN.block.ruler.before("table", "time", _in_time)
_MARKDOWN.inline.ruler.before("text", "time", _in_time)
for _name in ("math_inline", "math_inline_double", "math_block", "math_block_label"):
    _MARKDOWN.add_render_rule(_name, _timed(_MARKDOWN.renderer.rules[_name]))  # type: ignore[attr-defined]
_MARKDOWN.add_render_rule("image", _image)
_MARKDOWN.add_render_rule("link_open", _link)
_MARKDOWN.add_render_rule("text", _text)

"""One lesson as a SCORM 1.2 package. ``assets/lesson/scorm.mjs`` talks to the platform."""

import hashlib
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from html import escape, unescape
from pathlib import Path
from posixpath import dirname, join, normpath
from string import Template
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from pydantic import BaseModel

from ..lessons.format import EXERCISES, Lesson
from ..lessons.pages import assignment_page
from ..server.static import PLOTLY
from .engine import Files
from .packages import ExportError
from .shell import MISSING, ROOT
from .site import single_page

MANIFEST = "imsmanifest.xml"
_ROOM = 3000
"""The bytes that the 4096 characters of ``cmi.suspend_data`` hold; see ``scorm-record.mjs``."""
_LINK = re.compile(r'<a href="([^"]*)"([^>]*)>(.*?)</a>', re.DOTALL)
_IMPORT = re.compile(rb'(?:\bfrom |\bimport[ (]|\bnew URL\()"(\.[^"]+\.js)"')
_COMMENT = re.compile(rb"/\*\*.*?\*/", re.DOTALL)


def package(
    name: str, lesson: Lesson, packages: Callable[[], list[Path]]
) -> tuple[bytes, list[str]]:
    """The zip, and notes for the teacher. ``packages`` is called only if a page shows a run."""
    if len(zlib.compress(json.dumps(dict(_marks(lesson))).encode())) > _ROOM:
        raise ExportError(
            f"“{lesson.title}” has more exercises than a platform can remember for a student. "
            "Split it into two lessons."
        )
    figures = {step.figure for step in lesson.steps}
    lesson, notes = _self_contained(name, lesson)
    trains = bool(figures - {"text", "graph"})
    files = single_page(
        partial(assignment_page, ROOT, name, lesson),
        lesson.lang or "",
        packages() if trains else [],
    )
    files = _needed(files, charts=bool(figures & {"sweep", "paths"}))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, content in ({MANIFEST: _manifest(name, lesson, files)} | files).items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            # The manifest stays legible, which is how a later export knows the zip for its own.
            method = zipfile.ZIP_STORED if path == MANIFEST else zipfile.ZIP_DEFLATED
            archive.writestr(entry, content, method)
    return buffer.getvalue(), notes


def _marks(lesson: Lesson) -> Iterator[tuple[str, Any]]:
    """A student's record at its largest, when the runs and the texts have been left out."""
    for number, step in enumerate(lesson.steps):
        if step.exercises:
            option = step.predict and max(step.predict.options, key=len)
            # It stands for the epoch, the hints and the place among the interactions.
            rest = hashlib.sha256(bytes(number)).hexdigest()[: 32 if step.challenge else 10]
            yield step.id, [option, rest]


def _self_contained(name: str, lesson: Lesson) -> tuple[Lesson, list[str]]:
    """A link to one of its own pages turns to it, and one to another site opens a tab."""
    notes = []

    def relink(found: re.Match[str]) -> str:
        address, rest, text = found.groups()
        if address.startswith(("data:", "#")):
            return found[0]
        if re.match(r"//|[a-z]+:", address, re.IGNORECASE):
            return f'<a href="{address}"{rest} target="_blank" rel="noopener">{text}</a>'
        path = unquote(urlsplit(unescape(address)).path)
        if own := re.fullmatch(rf"/lessons/{re.escape(name)}(?:/(\d+))?/?", path):
            return f'<a href="#page-{own[1] or 1}"{rest}>{text}</a>'
        words = unescape(re.sub("<[^>]*>", "", text))
        notes.append(f"The link “{words}” leads out of the lesson, so it is plain text.")
        return text

    def rewritten(part: Any) -> Any:
        if isinstance(part, str):
            return _LINK.sub(relink, part)
        if isinstance(part, BaseModel):
            prose = {"steps", "text", "question", "task", "because", "hints", *EXERCISES}
            changes = {key: rewritten(value) for key, value in part if key in prose}
            return part.model_copy(update=changes)
        return part and type(part)(map(rewritten, part))

    return rewritten(lesson), notes


def _needed(files: Files, *, charts: bool) -> Files:
    """Without the modules of other pages, and without Plotly unless a page has its ``charts``."""
    (main,) = (path for path in files if path.endswith("/main.js"))
    folder = dirname(main)
    reached, queue = set(), [main, f"{folder}/pages/assignment.js"]
    while queue:
        if (path := queue.pop()) not in reached and not path.endswith(PLOTLY):
            reached.add(path)
            imports = _IMPORT.findall(_COMMENT.sub(b"", files[path]))
            queue += [normpath(join(dirname(path), each.decode())) for each in imports]

    def is_needed(path: str) -> bool:
        if path.endswith(PLOTLY) or path.startswith("licences/plotly/"):
            return charts
        if path.startswith(folder) and path.endswith(".js"):
            return path in reached or path.encode() in files["index.html"]
        return path != MISSING

    return {path: content for path, content in files.items() if is_needed(path)}


def _manifest(name: str, lesson: Lesson, files: Files) -> bytes:
    """The identifiers depend on the name alone, so a platform keeps the marks of an earlier zip."""
    template = Template(Path(__file__).with_name("manifest.txt").read_text("utf-8"))
    hrefs = (quote(path, "/@") for path in files)
    return template.substitute(
        id=f"vfnn-{hashlib.sha256(name.encode()).hexdigest()[:12]}",
        title=escape("".join(filter(str.isprintable, " ".join(lesson.title.split())))[:200]),
        files="\n".join(f'      <file href="{href}"/>' for href in hrefs),
    ).encode()

"""The report: one HTML file that holds its figures, styles and Plotly, and fetches nothing."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby

from plotly.offline import get_plotlyjs

from vfnn_core.experiments.scores import SCORES
from vfnn_core.experiments.summary import over_seeds
from vfnn_core.words import say

from ..paths import ASSETS
from .comparison_figure import model_name
from .exhibits import EXHIBITS, Exhibit
from .outcome import Outcome

_TITLE = "Vector Field Neural Networks: the experiments"


def report(materials: Mapping[str, Sequence[Outcome]], facts: Iterable[str]) -> str:
    """``materials`` has, for each experiment, one for each table. ``facts`` tell of the run."""
    links = "".join(f'<a href="#{name}">{_title(name)}</a>' for name in materials)
    listed = "".join(f"<li>{escape(fact)}</li>" for fact in facts)
    sections = "".join(_section(name, each) for name, each in materials.items())
    styles = _asset("styles/base.css") + _asset("styles/lab.css")
    script = re.sub(r"(?m)^import .*$", "", _asset("lab/paint.mjs") + _asset("lab/report.mjs"))
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{_TITLE}</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<style>{styles}</style></head>
<body class="report"><h1>{_TITLE}</h1><nav>{links}</nav><ul>{listed}</ul>
{sections}
<script>{get_plotlyjs()}</script>
<script type="module">{script}</script></body></html>
"""


def _title(experiment: str) -> str:
    return escape(say(f"lab.experiments.{experiment}.title"))


def _asset(path: str) -> str:
    return (ASSETS / path).read_text("utf-8")


def _section(name: str, materials: Sequence[Outcome]) -> str:
    exhibit = EXHIBITS[name]
    overview = _overview(materials) if name == "comparison" else ""
    body = ""
    for _, (first, *rest) in groupby(materials, lambda outcome: outcome.shape is None):
        body += f'<p class="description">{escape(exhibit.describe(first))}</p>{overview}'
        body += "".join(_figure(exhibit, outcome) for outcome in (first, *rest))
    return f'<section id="{name}"><h2>{_title(name)}</h2>{body}</section>\n'


def _figure(exhibit: Exhibit, outcome: Outcome) -> str:
    views = {
        view and say(f"lab.measures.{view}"): exhibit.show(outcome._replace(view=view))
        for view in exhibit.views or [""]
    }
    data = json.dumps(views, separators=(",", ":")).replace("<", "\\u003c")
    heading = f"<h3>{escape(outcome.shape.caption)}</h3>" if outcome.shape else ""
    findings = escape(next(iter(views.values()))["findings"])
    return (
        f'<figure class="bench"><div class="heading">{heading}<div class="measures"></div></div>'
        '<div class="scroll"><div class="lab-figure"></div></div>'
        f'<figcaption class="findings">{findings}</figcaption>'
        f'<script type="application/json">{data}</script></figure>'
    )


def _overview(materials: Sequence[Outcome]) -> str:
    """For each measure, a table of every model on every table. The best mean is bold."""
    models = list(dict.fromkeys(map(model_name, materials[0].jobs)))
    tables = ""
    for measure, name in enumerate(SCORES):
        label = say(f"lab.measures.{name}")
        rows = "<tr>" + "".join(f'<th scope="col">{each}</th>' for each in (label, *models))
        for outcome in materials:
            assert outcome.shape
            runs = {model_name(job): each for job, each in over_seeds(outcome.done).items()}
            means = {model: round(each.mean[measure], 3) for model, each in runs.items()}
            best = (min if name == "mse" else max)(means.values(), default=None)
            rows += f'<tr><th scope="row">{escape(outcome.shape.name)}</th>'
            for model in models:
                if model not in runs:
                    rows += "<td>diverged</td>"
                    continue
                tag, spread = "b" if means[model] == best else "span", runs[model].spread[measure]
                beside = f" <small>± {spread:.3f}</small>" if spread >= 0 else ""
                rows += f"<td><{tag}>{means[model]:.3f}</{tag}>{beside}</td>"
        tables += f'<div class="bench scroll"><table>{rows}</table></div>'
    return tables

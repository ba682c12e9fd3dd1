"""The Lab's routes. Like the rest of ``/api/``, they are private to the page."""

from flask import Blueprint, request

from vfnn_core.experiments.summary import fit_rows

from ..server.turns import TURNS
from ..sheets import to_csv
from .canvas import Json
from .exhibits import EXHIBITS
from .material import Material
from .requests import ResultsRequest, WorkRequest
from .work import work

lab_routes = Blueprint("lab", __name__)


@lab_routes.post("/api/lab/work")
def work_on() -> Json:
    asked = WorkRequest.model_validate_json(request.get_data(), strict=True)
    with TURNS.take(long=True):
        return work(asked)


@lab_routes.post("/api/lab/figure")
def figure() -> Json:
    name, material = _read_results()
    sizes = {"jobs": len(material.jobs), "table": material.shape and material.shape.caption}
    with TURNS.take(long=True):
        return EXHIBITS[name].show(material) | sizes


@lab_routes.post("/api/lab/csv")
def sheet() -> Json:
    return {"csv": to_csv(fit_rows(_read_results()[1].done))}


def _read_results() -> tuple[str, Material]:
    sent = ResultsRequest.model_validate_json(request.get_data(), strict=True)
    sent.check()
    view = sent.view or next(iter(EXHIBITS[sent.experiment].views), "")
    return sent.experiment, Material(sent.jobs, sent.results, sent.shape, view, sent.narrow)

"""The Lab's routes. Like the rest of ``/api/``, they are private to the page."""

from flask import Blueprint, request
from pydantic import ValidationError
from werkzeug.exceptions import RequestEntityTooLarge

from vfnn_core.experiments.summary import fit_rows

from ..messages import RefusedError
from ..routes import invalid, refused, too_large
from .canvas import Json, Material
from .exhibits import EXHIBITS
from .requests import ResultsRequest, WorkRequest
from .sheets import to_csv
from .work import work

lab_routes = Blueprint("lab", __name__)
lab_routes.register_error_handler(ValidationError, invalid)
lab_routes.register_error_handler(RefusedError, refused)
lab_routes.register_error_handler(RequestEntityTooLarge, too_large)


@lab_routes.post("/api/lab/work")
def work_on() -> Json:
    return work(WorkRequest.model_validate_json(request.get_data(), strict=True))


@lab_routes.post("/api/lab/figure")
def figure() -> Json:
    name, material = _read_results()
    sizes = {"jobs": len(material.jobs), "table": material.shape and material.shape.caption}
    return EXHIBITS[name].show(material) | sizes


@lab_routes.post("/api/lab/csv")
def sheet() -> Json:
    return {"csv": to_csv(fit_rows(_read_results()[1].done))}


def _read_results() -> tuple[str, Material]:
    sent = ResultsRequest.model_validate_json(request.get_data(), strict=True)
    sent.check()
    view = sent.view or next(iter(EXHIBITS[sent.experiment].views), "")
    return sent.experiment, Material(sent.jobs, sent.results, sent.shape, view, sent.narrow)

"""The Lab's routes. Like the rest of ``/api/``, they are private to the page."""

from flask import Blueprint, request

from vfnn_core.experiments.summary import fit_rows

from ..api.wire import Json
from ..lab.exhibits import EXHIBITS
from ..lab.outcome import Outcome
from ..lab.requests import ResultsRequest, WorkRequest
from ..lab.work import work
from ..sheets import to_csv
from .turns import TURNS

lab_routes = Blueprint("lab", __name__)


@lab_routes.post("/api/lab/work")
def work_on() -> Json:
    asked = WorkRequest.parse(request.get_data())
    with TURNS.take(long=True):
        return work(asked)


@lab_routes.post("/api/lab/figure")
def figure() -> Json:
    name, outcome = _read_results()
    sizes = {"jobs": len(outcome.jobs), "table": outcome.shape and outcome.shape.caption}
    with TURNS.take(long=True):
        return EXHIBITS[name].show(outcome) | sizes


@lab_routes.post("/api/lab/csv")
def sheet() -> Json:
    return {"csv": to_csv(fit_rows(_read_results()[1].done))}


def _read_results() -> tuple[str, Outcome]:
    sent = ResultsRequest.parse(request.get_data())
    sent.check()
    view = sent.view or next(iter(EXHIBITS[sent.experiment].views), "")
    return sent.experiment, Outcome(sent.jobs, sent.results, sent.shape, view, sent.narrow)

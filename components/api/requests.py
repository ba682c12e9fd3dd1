"""Each request that the page makes, by name: from its body and its query to the reply."""

import json
import os
import sys
from collections.abc import Callable, Mapping
from urllib.parse import parse_qsl

from pydantic import ValidationError

from vfnn_core.documents import FileError, explain
from vfnn_core.model.layered import LayeredModel
from vfnn_core.words import SPOKEN
from vfnn_core.words.languages import languages

from .exact import coefficient_paths
from .final_test import final_test
from .homework import read_homework
from .landscape import heights
from .links import read_link
from .messages import FinalRequest, LandscapeRequest, PathsRequest, TrainRequest
from .own_data import OwnData
from .problem import Problem
from .saved_runs import open_file
from .scripts import ScriptRequest, write_script
from .training import train_chunk
from .uploads import TableChoices, parse_upload
from .wire import Json, RefusedError


def _paths(request: PathsRequest) -> Json:
    problem = Problem(request.settings.replace(model="exact"))
    assert isinstance(problem.model, LayeredModel)
    return coefficient_paths(problem.model, *problem.train)


REQUESTS: dict[str, Callable[[bytes, Mapping[str, str]], Json]] = {
    "link": lambda body, query: read_link(query, OwnData.parse(body) if body else None),
    "train": lambda body, _: train_chunk(TrainRequest.parse(body)),
    "final": lambda body, _: final_test(FinalRequest.parse(body)),
    "paths": lambda body, _: _paths(PathsRequest.parse(body)),
    "landscape": lambda body, _: heights(LandscapeRequest.parse(body)),
    "script": lambda body, _: write_script(ScriptRequest.parse(body)),
    "open": lambda body, _: open_file(body),
    "homework": lambda body, _: read_homework(body).model_dump(mode="json"),
    "table": lambda body, query: parse_upload(body, TableChoices.model_validate(query)),
}


def answer(route: str, body: bytes) -> str:
    """For a worker or a process that has no HTTP: the reply or a ``refusal``, as JSON."""
    name, _, query = route.partition("?")
    first_of_each = dict(reversed(parse_qsl(query, keep_blank_values=True)))
    try:
        return json.dumps(REQUESTS[name](body, first_of_each))
    except ValidationError as error:
        return json.dumps({"refusal": explain(error)})
    except (FileError, RefusedError) as error:
        return json.dumps({"refusal": str(error)})


if __name__ == "__main__":  # see server/readers.py
    if sys.platform != "win32":
        os.nice(10)
    SPOKEN.set(languages().closest(sys.argv[2:]))
    print(answer(sys.argv[1], sys.stdin.buffer.read()))

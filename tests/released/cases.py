"""Short runs through everything that a release promises to keep, each as JSON.

``python -m tests.released.cases`` adds the results of any new case to ``results.json``.
"""

import json
import os
from functools import cache, partial
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np

from components.application import create_app
from tests.helpers import unpack
from vfnn_core import VFNNClassifier, make_dataset

SAMPLES = Path(__file__).parents[1] / "samples"
RESULTS = Path(__file__).with_name("results.json")
EPOCHS = 12
OPTIMIZERS = ["optimizer=gd", "optimizer=momentum&lr=0.1", "optimizer=adam&lr=0.03"]
DATASETS = ["moons", "circles", "sin", "xor", "spiral", "spiral3", "pinwheel"]
DATASETS += ["and-gate", "or-gate", "xor-gate"]
EDIT = "AACAPwAAAAAAAAAAAACAvwAAAAAAAABAAAAAAA"
LINKS = [
    "",
    *(f"dataset={name}&gaussians=3&samples=121&seed=7" for name in DATASETS),
    *(
        f"gaussians=4&l2=0.01&integrator={integrator}&{optimizer}&{rest}"
        for integrator, optimizer, rest in product(
            ["euler", "rk4"], OPTIMIZERS, ["steps=1", "dataset=spiral3&extra=1&batch=150&h=0.3"]
        )
    ),
    *(
        f"model={model}&l2=0.01&seed=3&{optimizer}"
        for model, optimizer in product(["logistic", "polynomial", "mlp&width=3"], OPTIMIZERS)
    ),
    *(f"model=mlp&width=3&activation={name}&batch=64" for name in ("sigmoid", "relu", "linear")),
    "model=perceptron&samples=30&l2=0.1&optimizer=adam",
    "model=perceptron&dataset=pinwheel&classes=3&samples=30&lr=0.1",
    "model=polynomial&degree=5&dataset=spiral3&noise=0.1",
    "gaussians=4&flip=0.1&l1=0.01&dropout=0.3&jitter=0.2&before=4:0.5:0.2:0.1&batch=150&extra=1",
    "model=mlp&width=3&flip=0.2&l1=0.01&dropout=0.3&jitter=0.2&b.model=polynomial&heldout=0",
    "dataset=circles&steps=1&lr=3&gaussians=8&gamma=2",
    "gaussians=4&l2=0.05&lr=0.2&before=3:0:1,7:0.01:0.5&b.steps=1&b.before=5:0.1:2",
    f"gaussians=1&dataset=sin&edit=4:{EDIT}&before=8:0.1:1&compare=1",
    "gaussians=2&epoch=5&overlay=curl&chart=folded&flow=0.5&view=2,1,0,1,0,0&embed=1&hide=lr,more",
]


@cache
def client():
    with patch.dict(os.environ, VFNN_LESSONS=str(SAMPLES)):
        return create_app().server.test_client()


def numbers(values):
    return [float(f"{value:.7g}") for value in np.ravel(values)]


def train(run):
    """The last keyframe, reached segment by segment as the page does."""
    frame, segments = None, run["segments"]
    ends = [*(segment["start"] for segment in segments[1:]), EPOCHS]
    for segment, end in zip(segments, ends, strict=True):
        live = {name: segment[name] for name in segment.keys() - {"start", "state"}}
        state = segment["state"] or (frame and frame["state"])
        frame = state and {"epoch": segment["start"], "state": state}
        while not frame or frame["epoch"] < end:
            checkpoint = frame and {"epoch": frame["epoch"], "state": frame["state"]}
            body = {"settings": run["settings"] | live, "checkpoint": checkpoint, "until": end}
            frame = client().post("/api/train", json=body | {"every": 100}).json["frames"][-1]
    return frame | {"state": numbers(unpack(frame["state"]))}


def opened(reply):
    frames = [train(run) for run in reply["runs"]]
    return {"frames": frames} | {key: reply[key] for key in ("epoch", "display")}


def link(query):
    reply = client().get(f"/api/link?{query}").json
    return opened(reply) | {"problems": reply["problems"]}


def saved_file(name):
    return opened(client().post("/api/open", data=(SAMPLES / name).read_bytes()).json)


def lesson():
    page = client().get("/api/page?path=lessons/lesson-1").json
    # The recorded formulas spell out what MathML implies.
    implied = r"<math xmlns=\"http://www.w3.org/1998/Math/MathML\" display=\"inline\"><mrow>"
    config = page["props"]["data-config"].replace("<math>", implied)
    steps = json.loads(config.replace("</math>", "</mrow></math>"))["lesson"]["steps"]
    solved = [step["challenge"]["solved"] for step in steps if step["challenge"]]
    return {
        "steps": [step | {"opened": opened(step["opened"]), "challenge": None} for step in steps],
        "solutions": list(map(opened, solved)),
    }


def dataset(name):
    splits = (make_dataset(name, 9, random_state=4, split=split) for split in ("train", "test"))
    return [numbers(np.column_stack(sample)[:9]) for sample in splits]


def saved_model(name):
    """What it predicts, and then how it trains on."""
    model, X = VFNNClassifier.load(SAMPLES / name), make_dataset("moons", 12)[0]
    if hasattr(model, "feature_names_in_"):
        del model.feature_names_in_
    before = numbers(model.predict_proba(X))
    model.partial_fit(X, np.resize(model.classes_, len(X)))
    return [before, numbers(model.predict_proba(X)), model.get_params()]


CASES = {
    **{f"link ?{query}": partial(link, query) for query in LINKS},
    **{f"make_dataset {name}": partial(dataset, name) for name in DATASETS},
    **{
        f"open {name}": partial(saved_file, name)
        for name in ("run-1.json", "run-1-own.json", "run-2.json")
    },
    **{
        f"load {name}": partial(saved_model, name)
        for name in ("model-1.json", "model-1-page.json", "model-1-table.json", "model-2.json")
    },
    "lesson": lesson,
}

if __name__ == "__main__":
    known = json.loads(RESULTS.read_text("utf-8")) if RESULTS.exists() else {}
    results = known | {name: case() for name, case in CASES.items() if name not in known}
    lines = (f"{json.dumps(name)}: {json.dumps(result)}" for name, result in results.items())
    RESULTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")

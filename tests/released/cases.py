"""What stored links and files mean: their points, their starting weights and their run.

``python -m tests.released.cases`` adds the results of any new case to ``results.json``.
"""

import json
from functools import partial
from itertools import product
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd

from components.api.homework import read_homework
from components.api.links import read_link
from components.api.problem import Problem
from components.api.saved_runs import Run, open_file
from components.lessons.reading import read_lesson
from components.lessons.steps import opened
from vfnn_core import VFNNClassifier, make_dataset
from vfnn_core.training.loop import Checkpoint, Trainer

SAMPLES = Path(__file__).parents[1] / "samples"
RESULTS = Path(__file__).with_name("results.json")
EPOCHS = 12
OPTIMIZERS = ["optimizer=gd", "optimizer=momentum&lr=0.1", "optimizer=adam&lr=0.03"]
DATASETS = ["moons", "circles", "sin", "xor", "spiral", "spiral3", "pinwheel"]
DATASETS += ["and-gate", "or-gate", "xor-gate"]
CURVES = ["wave", "jump", "plane", "hills"]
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
    "gaussians=3&elements=all&knots=3&change=0.05&b.elements=vortex&b.integrator=crank-nicolson",
    "dataset=xor-gate&samples=10&gaussians=12",
    "model=mlp&width=4,2&features=x,xy,siny&b.layers=0",
    *(f"task=regress&dataset={name}&gaussians=3&b.model=polynomial&seed=7" for name in CURVES),
    "task=regress&model=exact&samples=15&degree=20&l2=0.01&b.l1=0.01",
    "dataset=line&model=polynomial&degree=1&start_w=-1&batch=1&samples=20&schedule=step&decay=8",
    "model=mlp&width=2&residual=1&init=2&optimizer=adamw&momentum=0.5&lr=0.03&l2=0.1",
    "task=generate&gaussians=3&knots=2&gamma=0.5&optimizer=gd&samples=50&decay=9&b.pairing=random",
]
L1_LINKS = [f"gaussians=4&l1=0.02&{optimizer}" for optimizer in OPTIMIZERS[1:]]
RUNS = ["run-1.json", "run-1-own.json", "run-2.json", "run-2-l1.json", "run-3.json"]
HAND_INS = ["hand-in-1.json", "hand-in-2.json"]
MODELS = ["model-1.json", "model-1-page.json", "model-1-table.json", "model-2.json"]
MODELS += ["model-2-weighted.json", "model-3.json"]


def numbers(values):
    return [float(f"{value:.7g}") for value in np.ravel(values)]


def digest(X, y):
    """Sums that change with any one point or label, and with their order."""
    return numbers(np.cos(np.arange(len(y))) @ np.column_stack([X, y]))


def meaning(run):
    problem = Problem(run.settings)
    start, size = problem.initial_checkpoint(), problem.model.n_parameters
    found = {
        "points": [digest(*problem.train), digest(*problem.test)],
        "start": numbers(start.state[:size]),
    }
    if problem.solved:
        return found
    if run.settings.task == "generate":
        found["noise"] = numbers(problem.data.noise[:, :3])
    # Commit 2dc72fa trained these to another objective than their settings name.
    if run.settings.optimizer != "gd" and any(segment.l1 for segment in run.segments):
        return found
    state, ends = start.state, [*(segment.start for segment in run.segments[1:]), EPOCHS]
    for segment, end in zip(run.segments, ends, strict=True):
        problem = Problem(run.settings.replace(**segment.live))
        start = Checkpoint(segment.start, state if segment.state is None else segment.state)
        trainer = Trainer(problem.model, problem.recipe, *problem.train, start)
        while trainer.epoch < end:
            trainer.run_epoch()
        state = trainer.checkpoint.state
    return found | {"trained": numbers(state[:size])}


def meanings(runs):
    return [meaning(Run(settings=run["settings"], segments=run["segments"])) for run in runs]


def link(query):
    read = read_link(dict(parse_qsl(query)), strict=True)
    shown = {key: read["display"][key] for key in read["display"] if f"&{key}=" in query}
    return {"runs": meanings(read["runs"]), "epoch": read["epoch"], "display": shown}


def saved_run(name):
    return meanings(open_file((SAMPLES / name).read_bytes())["runs"])


def hand_in(name):
    steps = read_homework((SAMPLES / name).read_bytes()).steps.values()
    return [meaning(run) for step in steps if step.challenge for run in step.challenge.runs]


def lesson(name):
    """Each step's runs, then those of its solution."""
    read, found = read_lesson(SAMPLES / name), []
    for step in read.steps:
        found += meanings(opened(read, step)["runs"])
        if task := step.challenge:
            found += meanings(opened(read, step, task.solution, task.field)["runs"])
    return found


def saved_model(name):
    model, X = VFNNClassifier.load(SAMPLES / name), make_dataset("moons", 12)[0]
    if hasattr(model, "feature_names_in_"):
        X = pd.DataFrame(X, columns=model.feature_names_in_)
    return {"classes": model.predict(X).tolist(), "probabilities": numbers(model.predict_proba(X))}


def dataset(name):
    splits = ("train", "test", "final")
    return [digest(*make_dataset(name, 9, random_state=4, split=split)) for split in splits]


CASES = {
    **{f"?{query}": partial(link, query) for query in LINKS + L1_LINKS},
    **{f"make_dataset {name}": partial(dataset, name) for name in DATASETS + CURVES},
    **{name: partial(saved_run, name) for name in RUNS},
    **{name: partial(saved_model, name) for name in MODELS},
    **{name: partial(hand_in, name) for name in HAND_INS},
    "lesson-1.toml": partial(lesson, "lesson-1.toml"),
}

if __name__ == "__main__":
    known = json.loads(RESULTS.read_text("utf-8")) if RESULTS.exists() else {}
    results = known | {name: case() for name, case in CASES.items() if name not in known}
    lines = (f"{json.dumps(name)}: {json.dumps(result)}" for name, result in results.items())
    RESULTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")

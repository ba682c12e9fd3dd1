"""A run of one of the earlier models as plain NumPy. It holds only the lines that the run uses."""

import json
from textwrap import dedent, indent
from typing import cast

from vfnn_core.data.streams import Stream
from vfnn_core.model.layered import LayeredModel

from .messages import Segment
from .problem import Problem

START_NAME = "vfnn-weights.json"

_FEATURES = {"xx": "x * x", "yy": "y * y", "xy": "x * y", "sinx": "np.sin(x)", "siny": "np.sin(y)"}
_ACTIVATIONS = {
    "tanh": ("np.tanh(z)", "(1 - a[k] ** 2)"),
    "sigmoid": ("0.5 + 0.5 * np.tanh(z / 2)", "a[k] * (1 - a[k])"),
    "relu": ("np.maximum(z, 0)", "(a[k] > 0)"),
    "linear": ("z", "1"),
}
"""Each with its slope, in terms of its output."""
_MEMORIES = {
    "gd": "",
    "momentum": "velocity = np.zeros_like(theta)",
    "adam": "mean, square, count = np.zeros_like(theta), np.zeros_like(theta), 0",
}
_UPDATES = {
    "gd": ("theta -= lr * gradient", "lr"),
    "momentum": ("velocity = 0.9 * velocity + gradient\ntheta -= lr * velocity", "lr / (1 - 0.9)"),
    "adam": (
        "count += 1\n"
        "mean += 0.1 * (gradient - mean)\n"
        "square += 0.001 * (gradient**2 - square)\n"
        "size = np.sqrt(square / (1 - 0.999**count)) + 1e-8\n"
        "theta -= lr * mean / (1 - 0.9**count) / size",
        "lr / size",
    ),
}
"""Each with the scale of its step, which the L1 penalty's step has too."""
_RESUMED = {
    "gd": "theta[:] = state",
    "momentum": "theta[:], velocity = state.reshape(2, -1)",
    "adam": "(theta[:], mean, square), count = state[:-1].reshape(3, -1), state[-1]",
}

_NETWORK = """\
    sizes = {sizes}  # the inputs, each hidden layer, and the outputs
    shapes = [shape for n, m in zip(sizes, sizes[1:]) for shape in ((m, n), (m, 1))]
    ends = np.cumsum([rows * columns for rows, columns in shapes])


    def layers(flat):  # each layer's weights and biases, as views of one array
        blocks = [part.reshape(shape) for part, shape in zip(np.split(flat, ends), shapes)]
        return list(zip(blocks[::2], blocks[1::2]))


    def forward(theta, points):  # the values of every layer; each point is a column
        x, y = points
        a = [np.array({features})]
        for W, b in layers(theta):
            z = W @ a[-1] + b
            a.append(z if len(a) == len(sizes) - 1 else {activation})
        return a


    def probabilities(z):  # a single score is class 1's, against 0 for class 0
        z = np.vstack([0 * z, z]) if len(z) == 1 else z
        odds = np.exp(z - z.max(axis=0))
        return odds / odds.sum(axis=0)


    theta = np.zeros(ends[-1], "float32")
    """
_START = f"""\
    rng = np.random.default_rng([{{seed}}, {Stream.WEIGHTS.value}, 0])
    for W, b in layers(theta):
        W[:] = rng.normal(0, W.shape[1] ** -0.5, W.shape)
    for W, b in layers(theta)[:-1]:
        b[:] = rng.normal(0, 0.5, b.shape)
    """
_DROPOUT = """\
    mask = np.ones_like(theta)
    for W, b in layers(mask)[1:] or layers(mask):
        W *= (silence.random(W.shape[1]) >= dropout) / (1 - dropout)
    """
_BACKWARD = """\
    a = forward({used}, points)
    error = {predicted} - np.eye({classes})[y[rows]].T
    error = error[-sizes[-1] :] / len(rows)
    gradient = np.zeros_like(theta)
    for k, (dW, db) in reversed(list(enumerate(layers(gradient)))):
        dW[:], db[:] = error @ a[k].T, error.sum(axis=1, keepdims=True)
        error = layers({used})[k][0].T @ error * {slope}
    """
_SCORES = """\
    z = forward(theta, X.T)[-1].astype(float)
    print("Training loss:", {loss})
    predicted = probabilities(forward(theta, X_test.T)[-1]).argmax(axis=0)
    print("Held-out accuracy:", np.mean(predicted == y_test))
    """
_CROSS_ENTROPY = "-np.log(probabilities(z)[y, np.arange(len(y))]).mean()"
_SCORE_OF_MISTAKES = "(np.eye({classes})[y].T[-len(z) :] * -z).sum() / len(y) + {best}.mean()"


def layered_script(
    problem: Problem, segments: list[Segment], epoch: int
) -> tuple[str, dict[str, str]]:
    """What follows the data in the script, and the files that go with it."""
    settings, model = problem.settings, cast(LayeredModel, problem.model)
    optimizer, classes = problem.recipe.optimizer, problem.data.task.n_classes
    network = dedent(_NETWORK).format(
        sizes=model.widths, features=_features(model), activation=_ACTIVATIONS[model.activation][0]
    )
    parts, files = [network + _MEMORIES[optimizer]], {}

    if edits := [each for each in segments if each.state is not None]:
        segments = [each for each in segments if each.start >= edits[-1].start]
        files[START_NAME] = json.dumps(edits[-1].state.tolist())  # type: ignore[union-attr]
        read = f'state = np.float32(json.loads(Path("{START_NAME}").read_text()))'
        parts.append(f"{read}  # as set by hand\n{_RESUMED[optimizer]}")
    else:
        parts.append(dedent(_START).format(seed=settings.seed))

    used = settings.in_effect()
    names = [
        name
        for name in segments[0].live
        if name in used and any(each.live[name] for each in segments)
    ]
    ends = [*(each.start for each in segments[1:]), epoch]
    stretches = [
        (each.start, end, *map(each.live.get, names))
        for each, end in zip(segments, ends, strict=True)
    ]
    loops = f"for first, last, {', '.join(names)} in {stretches}:\n"
    loops += "    for epoch in range(first, last):\n"
    parts.append(loops + indent(_epoch(problem, model, names), " " * 8))

    best = "np.maximum(z, 0)" if classes == 2 else "z.max(axis=0)"
    mistakes = _SCORE_OF_MISTAKES.format(classes=classes, best=best)
    parts.append(
        dedent(_SCORES).format(loss=mistakes if settings.model == "perceptron" else _CROSS_ENTROPY)
    )
    return "\n\n".join(part.strip() for part in parts) + "\n", files


def _features(model: LayeredModel) -> str:
    if model.degree == 1:
        return f"[{', '.join(_FEATURES.get(name, name) for name in model.features or 'xy')}]"
    powers = f"for n in range(1, {model.degree + 1}) for k in range(n + 1)"
    return f"[(x / 2) ** (n - k) * (y / 2) ** k {powers}]"


def _epoch(problem: Problem, model: LayeredModel, live: list[str]) -> str:
    """``live`` names the rate, and the regularizers that are ever on."""
    recipe, classes = problem.recipe, problem.data.task.n_classes
    shuffled = (size := recipe.batch_size or len(problem.train[1])) < len(problem.train[1])
    streams = {"shuffle": shuffled and Stream.BATCH_ORDER}
    streams |= {
        "noise": "jitter" in live and Stream.JITTER,
        "silence": "dropout" in live and Stream.DROPOUT,
    }
    lines = [
        f"{name} = np.random.default_rng([{recipe.seed}, {int(stream)}, epoch])"
        for name, stream in streams.items()
        if stream
    ]
    order = "shuffle.permutation(len(y))" if shuffled else "np.arange(len(y))"
    lines.append(f"for rows in np.split({order}, range({size}, len(y), {size})):")

    predicted = "probabilities(a[-1])"
    if problem.settings.model == "perceptron":
        predicted = f"np.eye({classes})[{predicted}.argmax(axis=0)].T"
    step, reach = _UPDATES[recipe.optimizer]
    backward = dedent(_BACKWARD).format(
        used="theta * mask" if "dropout" in live else "theta",
        predicted=predicted,
        classes=classes,
        slope=_ACTIVATIONS[model.activation][1],
    )
    update = [
        ("lr", "points = X[rows].T"),
        ("jitter", "points = np.float32(points + noise.normal(0, jitter, points.shape))"),
        ("dropout", dedent(_DROPOUT)),
        ("lr", backward),
        ("dropout", "gradient *= mask"),
        (
            "l2",
            "for (dW, db), (W, b) in zip(layers(gradient), layers(theta)):\n    dW += 2 * l2 * W",
        ),
        ("lr", step),
        ("l1", f"cuts = np.ones_like(theta) * l1 * {reach}"),
        ("l1", "for (W, b), (cut, _) in zip(layers(theta), layers(cuts)):"),
        ("l1", "    W[:] = np.sign(W) * np.maximum(abs(W) - cut, 0)"),
    ]
    body = "\n".join(code.rstrip() for name, code in update if name in live)
    return "\n".join([*lines, indent(body, "    ")])

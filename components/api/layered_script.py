"""A run of one of the earlier models as plain NumPy. It holds only the lines that the run uses."""

import json
from textwrap import dedent, indent
from typing import NamedTuple, cast

from vfnn_core.data.streams import Stream
from vfnn_core.model.layered import STRETCH, LayeredModel
from vfnn_core.training.optimizers import OPTIMIZERS

from .messages import Segment
from .problem import LINE_STARTS, Problem

START_NAME = "vfnn-weights.json"

_FEATURES = {"xx": "x * x", "yy": "y * y", "xy": "x * y", "sinx": "np.sin(x)", "siny": "np.sin(y)"}
_ACTIVATIONS = {
    "tanh": ("np.tanh(z)", "(1 - {a} ** 2)"),
    "sigmoid": ("0.5 + 0.5 * np.tanh(z / 2)", "{a} * (1 - {a})"),
    "relu": ("np.maximum(z, 0)", "({a} > 0)"),
    "linear": ("z", "1"),
}
"""Each with its slope, in terms of its output."""


class _Optimizer(NamedTuple):
    memory: str
    resumed: str
    update: str
    reach: str
    """The scale of its step, which the L1 penalty's step has too."""


_ADAM = _Optimizer(
    "mean, square, count = np.zeros_like(theta), np.zeros_like(theta), 0",
    "(theta[:], mean, square), count = state[:-1].reshape(3, -1), state[-1]",
    "count += 1\n"
    "mean += (1 - {beta}) * (gradient - mean)\n"
    "square += 0.001 * (gradient**2 - square)\n"
    "size = np.sqrt(square / (1 - 0.999**count)) + 1e-8\n"
    "theta -= {rate} * mean / (1 - {beta}**count) / size",
    "{rate} / size",
)
_OPTIMIZERS = {
    "gd": _Optimizer("", "theta[:] = state", "theta -= {rate} * gradient", "{rate}"),
    "momentum": _Optimizer(
        "velocity = np.zeros_like(theta)",
        "theta[:], velocity = state.reshape(2, -1)",
        "velocity = {beta} * velocity + gradient\ntheta -= {rate} * velocity",
        "{rate} / (1 - {beta})",
    ),
    "adam": _ADAM,
    "adamw": _ADAM,
}
_SCHEDULES = {
    "step": "rate = lr * 0.1 ** min(2 * epoch // {decay}, 2)",
    "cosine": "rate = lr * float(0.01 + 0.99 * (1 + np.cos(np.pi * min(epoch / {decay}, 1))) / 2)",
}
_PENALTY = "for (dW, db), (W, b) in zip(layers(gradient), layers(theta)):\n    dW += 2 * l2 * W"
_DECAY = "for W, b in layers(theta):\n    W *= 1 - 2 * l2 * {rate}"

_NETWORK = """\
    sizes = {sizes}  # the inputs, each hidden layer, and the outputs
    shapes = [shape for n, m in zip(sizes, sizes[1:]) for shape in ((m, n), (m, 1))]
    ends = np.cumsum([rows * columns for rows, columns in shapes])


    def layers(flat):  # each layer's weights and biases, as views of one array
        blocks = [part.reshape(shape) for part, shape in zip(np.split(flat, ends), shapes)]
        return list(zip(blocks[::2], blocks[1::2]))


    def forward(theta, points):  # the values of every layer; each point is a column
        {coordinates} = points
        a = [np.array({features})]
        for W, b in layers(theta):
            z = W @ a[-1] + b
            a.append(z if len(a) == len(sizes) - 1 else {activation}){skip}
        return a


    {functions}theta = np.zeros(ends[-1], "float32")
    """
_PROBABILITIES = """\
    def probabilities(z):  # a single score is class 1's, against 0 for class 0
        z = np.vstack([0 * z, z]) if len(z) == 1 else z
        odds = np.exp(z - z.max(axis=0))
        return odds / odds.sum(axis=0)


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
    error = {error}
    error = error[-sizes[-1] :] / len(rows)
    gradient = np.zeros_like(theta)
    for k, (dW, db) in reversed(list(enumerate(layers(gradient)))):
        dW[:], db[:] = error @ a[k].T, error.sum(axis=1, keepdims=True)
        {back}
    """
_BACK = "error = layers({used})[k][0].T @ error * {slope}"
_SKIP = """
        if len(a) < len(sizes) and len(a[-1]) == len(a[-2]):  # a residual layer
            a[-1] = a[-1] + a[-2]"""
_BACK_WITH_SKIPS = """\
reaching = layers({used})[k][0].T @ error + (reaching if k + 2 < len(a) and skips else 0)
    skips = k > 0 and sizes[k] == sizes[k - 1]
    own = a[k] - a[k - 1] if skips else a[k]
    error = reaching * {slope}"""
_SCORES = """\
    z = forward(theta, X.T)[-1].astype(float)
    print("Training loss:", {loss})
    z = forward(theta, X_test.T)[-1]
    print({score})
    """
_ACCURACY = '"Held-out accuracy:", np.mean(probabilities(z).argmax(axis=0) == y_test)'
_ERROR = '"Held-out error:", unit * np.mean((z - y_test) ** 2) ** 0.5'

_EXACT = """\
    def features(points):  # each point is a row
        {coordinates} = points.T.astype(float)
        return np.array({features}).T


    F, y = features(X), y.astype(float)
    centre, l2, l1 = F.mean(axis=0), {l2}, {l1}
    {solve}
    b = y.mean() - centre @ w

    print("Training loss:", np.mean((F @ w + b - y) ** 2))
    z = features(X_test) @ w + b
    print({score})
    """
_RIDGE = """\
    # The penalty is one more equation for each weight. Of several best fits, this is the shortest.
    A = np.vstack([F - centre, np.sqrt(len(y) * l2) * np.eye(len(centre))])
    w = np.linalg.lstsq(A, np.append(y - y.mean(), 0 * centre), rcond=1e-13)[0]"""
_LASSO = """\
    alpha = l1 / 2 + l2  # scikit-learn halves the mean squared error
    w = ElasticNet(alpha, l1_ratio=l1 / 2 / alpha, tol=1e-12, max_iter=10**6).fit(F, y).coef_"""


class _Objective(NamedTuple):
    """The lines that depend on what the run minimises."""

    error: str
    """The derivative of each point's loss by the outputs."""
    loss: str
    score: str = _ACCURACY
    functions: str = dedent(_PROBABILITIES)


def _objective(problem: Problem) -> _Objective:
    if problem.settings.task == "regress":
        return _Objective("2 * (a[-1] - y[rows])", "np.mean((z - y) ** 2)", _ERROR, "")
    one_hot = f"np.eye({problem.data.task.n_classes})"
    if problem.settings.model == "perceptron":
        best = "np.maximum(z, 0)" if problem.data.task.n_classes == 2 else "z.max(axis=0)"
        chosen = (
            "1 * (a[-1][0] > 0)" if problem.data.task.n_classes == 2 else "a[-1].argmax(axis=0)"
        )
        return _Objective(
            f"{one_hot}[{chosen}].T - {one_hot}[y[rows]].T",
            f"({one_hot}[y].T[-len(z) :] * -z).sum() / len(y) + {best}.mean()",
        )
    return _Objective(
        f"probabilities(a[-1]) - {one_hot}[y[rows]].T",
        "-np.log(probabilities(z)[y, np.arange(len(y))]).mean()",
    )


def exact_script(problem: Problem) -> str:
    settings, model = problem.settings, cast(LayeredModel, problem.model)
    solve = dedent(_LASSO if settings.l1 else _RIDGE)
    return dedent(_EXACT).format(
        **_inputs(model), l2=settings.l2, l1=settings.l1, solve=solve, score=_ERROR
    )


def layered_script(
    problem: Problem, segments: list[Segment], epoch: int
) -> tuple[str, dict[str, str]]:
    """What follows the data in the script, and the files that go with it."""
    settings, model = problem.settings, cast(LayeredModel, problem.model)
    optimizer, objective = _OPTIMIZERS[problem.recipe.optimizer], _objective(problem)
    network = dedent(_NETWORK).format(
        **_inputs(model),
        sizes=model.widths,
        activation=_ACTIVATIONS[model.activation][0],
        skip=_SKIP * model.residual,
        functions=objective.functions,
    )
    used = settings.in_effect()
    parts, files = [network + optimizer.memory], {}

    if edits := [each for each in segments if each.state is not None]:
        segments = [each for each in segments if each.start >= edits[-1].start]
        files[START_NAME] = json.dumps(edits[-1].state.tolist())  # type: ignore[union-attr]
        read = f'state = np.float32(json.loads(Path("{START_NAME}").read_text()))'
        parts.append(f"{read}  # as set by hand\n{optimizer.resumed}")
    else:
        start = dedent(_START).format(seed=settings.seed)
        start += f"theta *= {settings.init}\n" * (settings.init != 1)
        for name, place in LINE_STARTS.items():
            start += f"theta[{place}] = {used.get(name)}\n" * (used.get(name) is not None)
        parts.append(start)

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
    parts.append(dedent(_SCORES).format(loss=objective.loss, score=objective.score))
    return "\n\n".join(part.strip() for part in parts) + "\n", files


def _inputs(model: LayeredModel) -> dict[str, str]:
    """The names of a point's coordinates, and the first layer's inputs in terms of them."""
    if model.extra_dims and not model.features:
        features = f"legvander(x / {STRETCH}, {model.degree}).T[1:]"
    elif model.degree == 1:
        features = f"[{', '.join(_FEATURES.get(name, name) for name in model.features or 'xy')}]"
    else:
        powers = f"for n in range(1, {model.degree + 1}) for k in range(n + 1)"
        features = f"[(x / 2) ** (n - k) * (y / 2) ** k {powers}]"
    return {"coordinates": "[x]" if model.extra_dims else "x, y", "features": features}


def _epoch(problem: Problem, model: LayeredModel, live: list[str]) -> str:
    """``live`` names the rate, and the regularizers that are ever on."""
    recipe = problem.recipe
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
    if schedule := _SCHEDULES.get(recipe.schedule):
        lines.append(schedule.format(decay=recipe.decay))
    order = "shuffle.permutation(len(y))" if shuffled else "np.arange(len(y))"
    lines.append(f"for rows in np.split({order}, range({size}, len(y), {size})):")

    optimizer = _OPTIMIZERS[recipe.optimizer]
    penalty = _DECAY if OPTIMIZERS[recipe.optimizer].decays else _PENALTY
    step, reach, penalty = (
        each.format(beta=recipe.momentum, rate="rate" if schedule else "lr")
        for each in (optimizer.update, optimizer.reach, penalty)
    )
    used = "theta * mask" if "dropout" in live else "theta"
    slope = _ACTIVATIONS[model.activation][1].format(a="own" if model.residual else "a[k]")
    back = (_BACK_WITH_SKIPS if model.residual else _BACK).format(used=used, slope=slope)
    backward = dedent(_BACKWARD).format(used=used, error=_objective(problem).error, back=back)
    update = [
        ("lr", "points = X[rows].T"),
        ("jitter", "points = np.float32(points + noise.normal(0, jitter, points.shape))"),
        ("dropout", dedent(_DROPOUT)),
        ("lr", backward),
        ("dropout", "gradient *= mask"),
        ("l2", penalty),
        ("lr", step),
        ("l1", f"cuts = np.ones_like(theta) * l1 * {reach}"),
        ("l1", "for (W, b), (cut, _) in zip(layers(theta), layers(cuts)):"),
        ("l1", "    W[:] = np.sign(W) * np.maximum(abs(W) - cut, 0)"),
    ]
    body = "\n".join(code.rstrip() for name, code in update if name in live)
    return "\n".join([*lines, indent(body, "    ")])

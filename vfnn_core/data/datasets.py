"""Small generated data sets in the plane, at the scale that unit-width gaussians suit."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from ..arguments import NUMBER, SHARE, check, one_of, resolve_seed, whole
from ..arrays import Floats, Labels, Targets
from .curves import CURVES
from .streams import Stream, legacy

HELD_OUT_POINTS = 500
SPREAD = 1.25
"""Each axis's standard deviation. Much smaller or larger, and γ = 1 no longer trains well."""

Sample = tuple[Floats, Targets]
Generator = np.random.Generator


def _moons(count: int, noise: float, rng: Generator) -> Sample:
    upper, lower = (_arc(size, np.pi, True) for size in (count // 2, count - count // 2))
    return _scattered(upper, 1 - lower - [0, 0.5], noise, rng)


def _circles(count: int, noise: float, rng: Generator) -> Sample:
    outer, inner = (_arc(size, 2 * np.pi, False) for size in (count // 2, count - count // 2))
    return _scattered(outer, inner / 2, noise, rng)


def _arc(count: int, end: float, with_end: bool) -> Floats:
    angles = np.linspace(0, end, count, endpoint=with_end)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _scattered(first: Floats, second: Floats, noise: float, rng: Generator) -> Sample:
    """Two classes, shuffled and blurred draw for draw as by scikit-learn's generators."""
    X, draws = np.vstack([first, second]), legacy(rng)
    order = draws.permutation(len(X))
    return X[order] + draws.normal(0, noise, X.shape), (order >= len(first)).astype(np.intp)


def _sin(count: int, noise: float, rng: Generator) -> Sample:
    y = rng.permutation(count) % 2
    across = rng.uniform(-np.pi, np.pi, count)
    return np.column_stack([across, np.sin(across) + y + rng.normal(0, noise, count)]), y


def _xor(count: int, noise: float, rng: Generator) -> Sample:
    quadrant = rng.permutation(count) % 4
    signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])[quadrant]
    X = signs * rng.uniform(0.1, 1, (count, 2))
    return X + rng.normal(0, noise, X.shape), quadrant % 2


def _spiral(count: int, noise: float, rng: Generator, arms: int = 2, turns: float = 1.5) -> Sample:
    y = rng.permutation(count) % arms
    along = rng.uniform(0, 1, count)
    angle = 2 * np.pi * (turns * along + y / arms)
    X = (0.15 + 0.85 * along)[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return X + rng.normal(0, noise, X.shape), y


def _gate(truth: tuple[int, ...], count: int, noise: float, rng: Generator) -> Sample:
    """The four corners of a square: ``truth`` is the class at (0, 0), (0, 1), (1, 0) and (1, 1)."""
    corner = np.arange(count) % 4
    X = np.column_stack([corner // 2, corner % 2])
    return X + rng.normal(0, noise, X.shape), np.array(truth)[corner]


class Dataset(NamedTuple):
    draw: Callable[..., Sample]
    noise: float
    classes: int | None = 2
    """None where the caller chooses."""


DATASETS = {
    "moons": Dataset(_moons, 0.1),
    "circles": Dataset(_circles, 0.08),
    "sin": Dataset(_sin, 0.1),
    "xor": Dataset(_xor, 0.03),
    "spiral": Dataset(_spiral, 0.03),
    "spiral3": Dataset(partial(_spiral, arms=3), 0.03, classes=3),
    "pinwheel": Dataset(partial(_spiral, turns=0.35), 0.03, classes=None),
}
GATES = {"and-gate": (0, 0, 0, 1), "or-gate": (0, 1, 1, 1), "xor-gate": (0, 1, 1, 0)}
ALL_DATASETS = DATASETS | {
    name: Dataset(partial(_gate, truth), 0.0) for name, truth in GATES.items()
}
_SPLITS = {"test": Stream.HELD_OUT_DATA, "final": Stream.FINAL_DATA}


def make_dataset(
    name: str,
    n_samples: int = 400,
    *,
    noise: float | None = None,
    random_state: int | np.random.RandomState | None = 0,
    split: Literal["train", "test", "final"] = "train",
    n_classes: int | None = None,
    flip: float = 0.0,
) -> Sample:
    """Draw one of the playground's data sets, ready scaled.

    Parameters
    ----------
    name : {"moons", "circles", "sin", "xor", "spiral", "spiral3", "pinwheel"}
        Or the four points of a logic gate, left at 0 and 1: "and-gate", "or-gate" or "xor-gate".
        Or a set for regression, with inputs from −1 to 1: "wave" and "jump" have one input,
        "plane" and "hills" have two. The one input of "line" runs from 0 to 1.
    n_samples : int
        The number of training points.
    noise : float or None
        Standard deviation of the scatter, before scaling. None takes the set's own.
    random_state : int, RandomState or None
        An integer gives the points that the playground shows for that seed.
    split : {"train", "test", "final"}
        "test" is a separate draw of 500 held-out points, scaled as the training points are.
        "final" is a third, to score a model that was chosen by the held-out points.
    n_classes : int or None
        The pinwheel's arms; five if None. The other sets have their own number.
    flip : float
        The share of the training labels that is changed to another class. Other splits stay true.

    Returns
    -------
    X : ndarray of shape (points, inputs)
    y : ndarray of shape (points,)
    """
    check("name", name, one_of(*ALL_DATASETS, *CURVES))
    check("split", split, one_of("train", *_SPLITS))
    check("flip", flip, SHARE)
    check("n_samples", n_samples, whole(2))
    check("noise", noise, NUMBER, one_of(None))
    seed = resolve_seed(random_state)
    if name in CURVES:
        if flip or n_classes is not None:
            raise ValueError(
                f"{name} has a numeric target, so it takes neither flip nor n_classes."
            )
        count = n_samples if split == "train" else HELD_OUT_POINTS
        stream = _SPLITS.get(split, Stream.TRAINING_DATA)
        return CURVES[name].sample(count, noise, stream.generator(seed))

    classes = ALL_DATASETS[name].classes
    if classes is None:
        classes = 5 if n_classes is None else n_classes
        check("n_classes", classes, whole(2))
    elif n_classes not in (None, classes):
        raise ValueError(f"n_classes must be {classes} for {name}; got {n_classes!r}.")

    source = Source(name, n_samples, noise, seed, classes)
    if split != "train":
        return source.sample(HELD_OUT_POINTS, _SPLITS[split].generator(seed))
    X, y = source.sample(n_samples, Stream.TRAINING_DATA.generator(seed))
    return X, mislabel(y, flip, classes, Stream.FLIPS.generator(seed))


class Source(NamedTuple):
    """Gives any number of points, at the scale of one seed's training points."""

    name: str
    n_samples: int
    noise: float | None
    seed: int
    n_classes: int

    def sample(self, count: int, rng: Generator) -> Sample:
        draw, noise, classes = ALL_DATASETS[self.name]
        draw = draw if classes else partial(draw, arms=self.n_classes)
        noise = noise if self.noise is None else self.noise
        X, y = draw(count, noise, rng)
        if self.name in GATES:
            return X, y
        training, _ = draw(self.n_samples, noise, Stream.TRAINING_DATA.generator(self.seed))
        mean, deviation = training.mean(axis=0), training.std(axis=0)
        return SPREAD * (X - mean) / np.where(deviation > 0, deviation, 1), y


def mislabel(y: Labels, share: float, n_classes: int, rng: Generator) -> Labels:
    """A copy with a share of the labels changed. A larger share changes these and more."""
    rows, shifts = rng.permutation(len(y)), rng.integers(1, n_classes, len(y))
    rows, changed = rows[: round(share * len(y))], y.copy()
    changed[rows] = (y[rows] + shifts[rows]) % n_classes
    return changed

"""Trains one chunk of a run. The server keeps nothing: each request brings its checkpoint."""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from vfnn_core.arrays import Floats
from vfnn_core.model.layout import Parameters
from vfnn_core.tasks.base import batch_order
from vfnn_core.training.loop import Checkpoint, DivergenceError, Trainer
from vfnn_core.training.regularizers import penalty_values
from vfnn_core.training.schedules import rate_factor

from .messages import PATIENCE, Frame, TrainRequest
from .models import MODELS
from .problem import LOSS_LIMIT, Problem
from .wire import RefusedError, encode

WORK_SECONDS = 0.05
"""Of processor time that a request may train for (but one epoch at least), so others get a turn."""
clock = getattr(time, "thread_time", time.monotonic)  # a browser has no threads to time

_MOVE = 0.2
"""A change of the loss by this share is worth a keyframe, even to a crowded server."""

_MOST_COPIES = 500
_USUAL_EPOCH = 400 * 16 * 4
_USUAL_CALLS = 10
_KEYFRAME_EPOCHS = 3
_SHORT_EPOCHS = 300
_COSTLY_EPOCHS, _COSTLY_CALLS = 100, 250
_MOST_TRAIL_BYTES = 1_000_000


def _epoch_cost(request: TrainRequest) -> tuple[float, float]:
    """In epochs of the default run: that of its arithmetic, and that of its calls to NumPy."""
    settings = request.settings
    model = MODELS[settings.model](settings, 1)
    calls = settings.n_batches * (1 + model.calls)
    return settings.n_training * model.cost / _USUAL_EPOCH, calls / _USUAL_CALLS


def is_costly(request: TrainRequest) -> bool:
    """Whether a single epoch takes so long that others cannot wait for it."""
    arithmetic, calls = _epoch_cost(request)
    return arithmetic > _COSTLY_EPOCHS or calls > _COSTLY_CALLS


def is_long(request: TrainRequest) -> bool:
    """Whether it asks for more than about three times the work of the default run."""
    epochs = request.until - (request.checkpoint.epoch if request.checkpoint else 0)
    if request.at_least_every:  # playback, which asks for two seconds at a time
        epochs //= 2
    keyframes = 1 + epochs / request.every
    return max(_epoch_cost(request)) * (epochs + _KEYFRAME_EPOCHS * keyframes) > _SHORT_EPOCHS


def train_chunk(
    request: TrainRequest,
    seconds: float = WORK_SECONDS,
    *,
    sparse: bool = False,
    give_way: Callable[[], None] = lambda: None,
) -> dict[str, Any]:
    """Keyframes from the checkpoint itself to ``until``, or to where time ran out.

    If the run diverges, the last keyframe is its last good epoch. ``sparse`` leaves out those that
    the request can spare, unless the loss is on the move.
    """
    widest = (sparse and request.at_least_every) or request.steady_every or request.every
    problem = Problem(request.settings, request.draw, request.fold)
    start = _starting_point(request, problem)
    keyframe = _Keyframes(problem, request)
    try:
        frames = [keyframe(start, loss_limit=math.inf)]
    except DivergenceError:
        raise RefusedError("checkpoint.state: the numbers are too large to compute with") from None

    if problem.solved:
        later = [
            epoch
            for epoch in range(start.epoch + 1, request.until + 1)
            if epoch % widest == 0 or epoch == request.until
        ]
        frames += [frames[0].model_copy(update={"epoch": epoch}) for epoch in later[:_MOST_COPIES]]
        return _reply(request, problem, frames, diverged=False)

    X, y = problem.train
    trainer = Trainer(problem.model, problem.recipe, X, y, start)
    deadline = clock() + seconds
    trail = _Trail(trainer, request)
    good, diverged, done = start, False, start.epoch == request.until
    lowest = (frames[0].test_loss, start)
    noted = frames[0].train_loss

    def add(checkpoint: Checkpoint, loss_limit: float = LOSS_LIMIT) -> None:
        if frames[-1].epoch < lowest[1].epoch < checkpoint.epoch:
            frames.append(keyframe(lowest[1], math.inf))
        frames.append(keyframe(checkpoint, loss_limit))

    try:
        while not done:
            give_way()
            before = trainer.checkpoint
            # It raises if the loss at ``before`` is past the limit.
            now = trainer.run_epoch(trail.note if request.trail_every else None)
            good = before
            seeking = request.with_lowest and trainer.epoch <= lowest[1].epoch + PATIENCE
            if seeking and (loss := keyframe.test_loss(trainer.parameters)) < lowest[0]:
                lowest = (loss, trainer.checkpoint)
            done = trainer.epoch == request.until or clock() > deadline or trail.full
            moved = trainer.epoch % request.every == 0 and abs(now - noted) > _MOVE * noted
            if done or moved or trainer.epoch % widest == 0:
                give_way()
                noted = now
                add(trainer.checkpoint)
    except DivergenceError:
        diverged = True
        if good.epoch > frames[-1].epoch:
            add(good, loss_limit=math.inf)
    return _reply(request, problem, frames, diverged) | trail.for_reply()


def _reply(
    request: TrainRequest, problem: Problem, frames: list[Frame], diverged: bool
) -> dict[str, Any]:
    reply = {"frames": [frame.model_dump() for frame in frames], "diverged": diverged}
    return reply | {"data": problem.for_browser()} if request.with_data else reply


def _starting_point(request: TrainRequest, problem: Problem) -> Checkpoint:
    given = request.checkpoint
    if given is None:
        return problem.initial_checkpoint()
    problem.check_state("checkpoint.state", given.state)
    if request.until < given.epoch:
        raise RefusedError(f"until: must be at least the checkpoint's epoch, {given.epoch}")
    return Checkpoint(given.epoch, given.state)


class _Trail:
    """The parameters between keyframes, each with its time in epochs."""

    def __init__(self, trainer: Trainer, request: TrainRequest) -> None:
        self._flat, self._every = trainer.parameters.flat, request.trail_every or 0
        self._batches = request.settings.n_batches
        self._updates = trainer.epoch * self._batches
        self._kept: dict[float, Floats] = {}

    def note(self) -> None:
        self._updates += 1
        if self._updates % self._every == 0 and not self._size > 2 * _MOST_TRAIL_BYTES:
            self._kept[self._updates / self._batches] = self._flat.copy()

    @property
    def _size(self) -> int:
        return len(self._kept) * self._flat.nbytes

    @property
    def full(self) -> bool:
        return self._size > _MOST_TRAIL_BYTES

    def for_reply(self) -> dict[str, Any]:
        """If the run diverges, it goes past the last keyframe."""
        kept = [[at, encode(flat)] for at, flat in self._kept.items() if abs(flat).max() < 1e9]
        return {"trail": kept} if self._every else {}


class _Keyframes:
    """Measures checkpoints."""

    def __init__(self, problem: Problem, request: TrainRequest) -> None:
        self._model, self._request, self._count = problem.model, request, len(problem.train[1])
        self._train, self._test = problem.scorer(problem.train), problem.scorer(problem.test)
        self._recipe, self._solved = problem.recipe, problem.solved
        self._meter = problem.model.meter(problem.train[0])
        self._task_meter = problem.data.meter(problem.model, problem.test[0])

    @np.errstate(all="ignore")
    def test_loss(self, parameters: Parameters) -> float:
        return self._test(parameters)["loss"]

    @np.errstate(all="ignore")
    def __call__(self, checkpoint: Checkpoint, loss_limit: float = LOSS_LIMIT) -> Frame:
        parameters = self._model.unpack(checkpoint.state)
        train, test = self._train(parameters), self._test(parameters)
        finite = np.isfinite(test["loss"] + np.vecdot(checkpoint.state, checkpoint.state))
        if not (finite and train["loss"] < loss_limit):
            raise DivergenceError
        figures: dict[str, Any] = {f"train_{name}": value for name, value in train.items()}
        figures |= {f"test_{name}": value for name, value in test.items()}
        if self._request.with_gradients and not self._solved:
            sizes = self._train.gradient_sizes(parameters)
            figures["gradients"] = np.nan_to_num(sizes).tolist()
        if self._request.with_order:
            figures["order"] = batch_order(
                lambda stream: stream.generator(self._recipe.seed, checkpoint.epoch), self._count
            )
        penalties = penalty_values(self._model, parameters)
        return Frame(
            epoch=checkpoint.epoch,
            state=checkpoint.state,
            field_size=penalties["l2"],
            field_length=penalties["l1"],
            active=int(np.count_nonzero(self._model.sizes(parameters, 1))),
            penalties=penalties,
            rate_share=rate_factor(self._recipe.schedule, self._recipe.decay, checkpoint.epoch),
            **figures | self._meter(parameters) | self._task_meter(parameters),
        )
